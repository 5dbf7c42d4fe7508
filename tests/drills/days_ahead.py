"""The site's commands, on a clock that is ahead by as many days as a file has bytes."""

import os
import sys
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from powergrid.__main__ import main
from tests import sites


def set_the_clock():
    real, file = timezone.now, Path(os.environ["DAYS_AHEAD"])
    timezone.now = lambda: real() + timedelta(days=file.stat().st_size)


class Process(sites.Process):
    program = sys.executable

    def __init__(self, folder, command, **environment):
        arguments = ["-m", "tests.drills.days_ahead", command]
        super().__init__(folder / command, arguments, f"The {command} is running", **environment)


if __name__ == "__main__":
    set_the_clock()
    main()
