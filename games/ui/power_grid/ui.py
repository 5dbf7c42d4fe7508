from django.utils.translation import gettext as _
from games.engines.power_grid.boards import rules_for
from games.engines.protocol import IllegalMove
from games.ui import refusals as general
from games.ui.power_grid import refusals, words


class PowerGridUI:
    def explain(self, refusal):
        return refusals.explain(refusal) if isinstance(refusal, IllegalMove) else general.explain(refusal)

    def describe(self, settings):
        rules = rules_for(settings.board, settings.edition)
        return f"{_(rules.name)} · {_(rules.edition.name)}"

    def where(self, view):
        return (
            _("Round %(round)d · Step %(step)d") % {"round": view.round, "step": view.step}
            + f" · {words.PHASES[view.phase]}"
        )

    def score(self, standing):
        return words.cities(standing.score)
