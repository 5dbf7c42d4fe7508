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

if __name__ == "__main__":
    for name, source in SOURCES.items():
        command = f"{COMPILE} {source} --output-file requirements/{name}.txt".split()
        subprocess.run([sys.executable, "-m", *command, *sys.argv[1:]], check=True)
