"""The site's settings, on a data folder of their own. TEST_DATABASE_URL picks PostgreSQL over SQLite."""

import atexit
import os
import shutil
import sys
import tempfile

for name in list(os.environ):
    if name.startswith("POWERGRID_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["POWERGRID_DATA"] = tempfile.mkdtemp(prefix="powergrid-test-")
atexit.register(shutil.rmtree, os.environ["POWERGRID_DATA"], ignore_errors=True)

from powergrid.settings import *  # noqa: E402, F403
from powergrid.settings import DATA, DATABASES, READING_LIMITS, STORAGES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, as in production: threads must be able to race for it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.locmem.EmailBackend"

# A long test would reach these on a fast machine, and not on a slow one. The tests of limits set their own.
POSTS_A_MINUTE = sys.maxsize
READING_LIMITS |= {kind: (sys.maxsize, 60) for kind, (_, seconds) in READING_LIMITS.items() if seconds == 60}
