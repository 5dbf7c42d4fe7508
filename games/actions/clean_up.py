"""Remove what nobody will come back for. docs/hosting.md states what goes, and when."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models import Game
from games.notifications.models import Notice
from games.talk.models import Report

logger = logging.getLogger(__name__)

TABLES_STAY = MAIL_STAYS = timedelta(days=30)
UPLOADS_STAY = timedelta(days=90)
PRACTICE_STAYS = timedelta(days=180)
GAMES_A_RUN = 500  # of each kind
MAIL_FILES = 10_000


def run() -> dict[str, int]:
    """Returns how many of each kind have gone."""
    now = timezone.now()
    games = Game.objects.filter(is_kept=False, fixture=None).exclude(
        Exists(Report.objects.filter(message__game=OuterRef("pk"), handled=False))
    )
    cut_short = games.filter(imported=True, status=Game.Status.CANCELLED, ended_at__lt=now - UPLOADS_STAY)
    given_up = Notice.objects.filter(due_at=None, created_at__lt=now - MAIL_STAYS)
    return {
        "tables": _remove(_called_off(games.filter(ended_at__lt=now - TABLES_STAY))),
        "uploads": _remove(cut_short),
        "practice_games": _remove(games.left_alone(PRACTICE_STAYS)),
        "bounced_notices": given_up.delete()[0],
        "mail_files": _remove_mail_files(),
    }


def _called_off(games: QuerySet[Game]) -> QuerySet[Game]:
    """Tables that never started. A host's last one stays, since "the same again" goes by it."""
    later = Game.objects.filter(host=OuterRef("host"), as_opened__isnull=False, pk__gt=OuterRef("pk"))
    tables = games.filter(status__in=[Game.Status.CANCELLED, Game.Status.EXPIRED], started_at=None)
    return tables.exclude(~Exists(later), host__isnull=False, as_opened__isnull=False)


def _remove(games: QuerySet[Game]) -> int:
    """Each is looked at again under its lock, since its player may just have moved."""
    count = 0
    for game_id in list(games.order_by("pk").values_list("pk", flat=True)[:GAMES_A_RUN]):
        try:
            with transaction.atomic():
                game = Game.objects.select_for_update().filter(pk=game_id).first()
                if game and games.filter(pk=game_id).exists():
                    game.delete()
                    count += 1
        except Exception:  # the others must still go
            logger.exception("Game %d could not be removed.", game_id)
    return count


def _remove_mail_files() -> int:
    """Only those that the site has written. Their names begin with the time of writing."""
    files = sorted(settings.EMAIL_FILE_PATH.glob(f"{'[0-9]' * 8}-{'[0-9]' * 6}-*.eml"), reverse=True)
    oldest = f"{timezone.now() - MAIL_STAYS:%Y%m%d-%H%M%S}"
    old = [file for at, file in enumerate(files) if at >= MAIL_FILES or file.name < oldest]
    for file in old:
        file.unlink(missing_ok=True)
    return len(old)
