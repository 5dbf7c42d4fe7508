"""Run every static check, and fail if any does."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKS = (
    "ruff check",
    "ruff format --check",
    "mypy",
    "lint-imports",
    "djlint templates --lint",
    "python manage.py check --fail-level WARNING",
    "python manage.py makemigrations --check --dry-run",
)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        environment = {**os.environ, "PATH": path, "POWERGRID_DATA": data, "DATABASE_URL": ""}
        failed = []
        for check in CHECKS:
            print(f"== {check}", flush=True)
            if subprocess.run(check.split(), env=environment, check=False).returncode:
                failed.append(check)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
