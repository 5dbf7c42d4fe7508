"""The site's settings, with an expert that notes its start, and then thinks until it is told to stop."""

import os
import time
from pathlib import Path
from random import Random

from games.bots import Thinker
from games.bots.power_grid import BOTS, cautious
from powergrid.settings import *  # noqa: F403


def _think(view, log):
    folder = Path(os.environ["STUCK_EXPERT"])
    (folder / "thinking").touch()
    while not (folder / "stop").exists():
        time.sleep(0.05)
    return cautious(view, Random())


BOTS["expert"] = Thinker(_think)
