"""The other end of `Site.call`: one process that stays, since loading Django takes seconds."""

import json
import os
import sys
import traceback
from functools import cache
from importlib import import_module

import django


def answer(line):
    from django.db import connection

    module, name, arguments = json.loads(line)
    try:
        return json.dumps({"result": getattr(import_module(module), name)(*arguments)})
    except Exception:
        return json.dumps({"error": traceback.format_exc()})
    finally:
        connection.close()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "powergrid.settings"
    answers, sys.stdout = sys.stdout, sys.stderr
    django.setup()
    from django.contrib.auth import models

    models.make_password = cache(models.make_password)  # the tests' users have one, and hashing it is slow
    for request in sys.stdin:
        print(answer(request), file=answers, flush=True)
