"""The `powergrid` command, which is `manage.py` for an installed site."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "powergrid.settings")
    try:
        import powergrid.settings  # noqa: F401 - a wrong setting gets its message, not a traceback
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
