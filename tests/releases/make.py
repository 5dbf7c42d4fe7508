"""Write this release's sample backup: `python -m tests.releases.make NAME`. Never replace an earlier one."""

import sys
import tempfile
from pathlib import Path

from tests.sites import Process


def fill():
    from tests.releases import rows  # only in the site's process, where Django is set up

    rows.fill()


if __name__ == "__main__":
    from tests.releases import make

    with tempfile.TemporaryDirectory() as folder:
        site = Process(Path(folder), [], "", POWERGRID_SECRET_KEY="kept out of the backup")
        site.run("migrate")
        site.run("createcachetable")
        site.call(make.fill)
        print(site.run("backup", Path(__file__).with_name(f"{sys.argv[1]}.jsonl.gz").resolve()), end="")
        site.close()
