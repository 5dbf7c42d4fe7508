"""Write the hashed lock files from pyproject.toml. Arguments, such as --upgrade, go to uv."""

import subprocess
import sys

# No header and no annotations: they would record this machine's paths and package index.
COMPILE = "uv pip compile -q --universal --generate-hashes --no-header --no-annotate --python-version 3.11"
SOURCES = {
    "site": "pyproject.toml",
    "dev": "--group dev --constraint requirements/site.txt",
    "maps": "--group maps --constraint requirements/site.txt",
}
# The site must install on each of these without a compiler.
PLATFORMS = (
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
)
# http-ece has no wheel, but is plain Python.
FIND_WHEELS = "uv pip compile -q --no-deps --python-version 3.12 --only-binary :all: --no-binary http-ece"


def succeeds(command: str, *more: str) -> bool:
    arguments = [sys.executable, "-m", *command.split(), *more]
    return not subprocess.run(arguments, stdout=subprocess.DEVNULL, check=False).returncode


if __name__ == "__main__":
    for name, source in SOURCES.items():
        if not succeeds(f"{COMPILE} {source} --output-file requirements/{name}.txt", *sys.argv[1:]):
            sys.exit(f"requirements/{name}.txt could not be written.")
    for platform in PLATFORMS:
        if not succeeds(f"{FIND_WHEELS} --python-platform {platform} requirements/site.txt"):
            sys.exit(f"A locked package has no wheel for {platform}. Give it a marker in pyproject.toml.")
