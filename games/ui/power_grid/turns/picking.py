from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import IllegalMove, Pick, View
from games.engines.power_grid.phases.picking import check_pick
from games.ui.power_grid import errors, regions
from games.ui.turn import Play, Turn

UNNAMED = "ticked"  # the quote of a button that names no region yet


class PickTurn(Turn):
    """Nothing is suggested, since no region is the obvious one."""

    key = "pick"

    region = forms.CharField(required=False, max_length=40)

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        super().__init__(QueryDict() if entered is None else entered)
        self.view, self.chosen = view, ""
        self.button = _("Pick this region")

    @property
    def quote(self) -> str:
        return self.chosen or UNNAMED

    def clean(self) -> None:
        view = self.view
        if region := self.cleaned_data.get("region"):
            try:
                check_pick(view.rules, len(view.players), view.regions, region)
            except IllegalMove as error:
                raise ValidationError(errors.explain(error)) from None
            self.chosen, self.move = region, Pick(view.me.seat, region)
            self.button = _("Pick %(region)s") % {"region": regions.name_of(region)}

    def confirmed(self, button: str) -> Play | None:
        """There is no price to see first, so without script one press is enough."""
        if self.is_ready and button in (self.quote, UNNAMED):
            return Play(self.move)
        if self.is_ready:
            self.warnings.append(_("Nothing is played yet. Check the region, then confirm."))
        elif not self.problem:
            self.warnings.append(_("Choose a region first, on the map or in the list."))
        return None
