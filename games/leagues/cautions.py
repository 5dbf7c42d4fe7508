"""What a preview says about the semifinals and the final, where a ruling changes only results."""

from django.utils.translation import gettext as _

from games.leagues.models import Fixture, Season


def about_stages(season: Season, fixture: Fixture | None = None, *, voiding: bool = False) -> list[str]:
    """What a ruling on a game, or with none on a player, means for the semifinals and the final."""
    if fixture and fixture.division and fixture.division.level > 1:
        return []
    standing = season.fixtures.knockouts().exclude(status=Fixture.Status.VOID)
    if fixture and fixture.is_final:
        wording = _("Unless you have the final played again, the results before it decide the title.")
        return [wording] if voiding else []
    if not (fixture and fixture.is_semifinal) and any(each.is_semifinal for each in standing):
        return [_("The semifinals have been seated. A change in the table takes nobody’s seat away.")]
    if any(each.is_final for each in standing):
        return [_("The final has been seated. A change in the results takes nobody’s seat away.")]
    if fixture and fixture.is_semifinal and voiding:
        return [_("The final then waits until you have this game played again, or start the final yourself.")]
    return []
