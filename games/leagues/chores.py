"""Whatever gives a running season work leaves a chore, so that the sweep need not search for it."""

from typing import Any

from django.db.models.signals import post_save, pre_delete

from accounts.models import User
from games.actions.sitting import ended
from games.leagues.models import Chore, Season
from games.models import Game


def connect() -> None:
    ended.connect(_game_ended)
    pre_delete.connect(_game_deleted, Game)
    post_save.connect(_account_saved, User)
    post_save.connect(_season_saved, Season)


def _note(**lookups: Any) -> None:
    seasons = Season.objects.filter(status=Season.Status.RUNNING, **lookups).order_by()
    Chore.objects.bulk_create(Chore(season_id=pk) for pk in seasons.values_list("pk", flat=True))


def _game_ended(game: Game, **signal: Any) -> None:
    _note(fixtures__game=game)


def _game_deleted(instance: Game, **signal: Any) -> None:
    _note(fixtures__game=instance)


def _account_saved(instance: User, update_fields: Any, created: bool, raw: bool, **signal: Any) -> None:
    """It may have been deleted, suspended or let in again."""
    if not (created or raw) and (update_fields is None or "is_active" in update_fields):
        _note(entrants__user=instance)


def _season_saved(instance: Season, update_fields: Any, raw: bool, **signal: Any) -> None:
    """A new date, or a final where there was none, may let games start."""
    if instance.is_running and not raw and update_fields is None:
        Chore.objects.create(season_id=instance.pk)
