from games.engines.power_grid.boards.phase_out import NuclearPhaseOut
from games.engines.protocol import gettext_noop


class Germany(NuclearPhaseOut):
    key = "germany"
    name = gettext_noop("Germany")
    tagline = gettext_noop("The original; start here")
    summary = gettext_noop("The original board, with cheap links in the Ruhr.")
    maps = {"recharged": "germany-recharged"}
