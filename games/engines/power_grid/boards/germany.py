from games.engines.power_grid.boards.phase_out import NuclearPhaseOut
from games.engines.protocol import gettext_noop


class Germany(NuclearPhaseOut):
    key = "germany"
    name = gettext_noop("Germany")
    summary = gettext_noop("The original board, with cheap links in the Ruhr.")
    maps = {"recharged": "germany-recharged"}
