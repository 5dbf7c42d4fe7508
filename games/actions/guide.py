"""The guided game: which lesson a player is shown, and which they have read."""

from games.models import Player
from games.ui.teaching import Lesson


def mark_read(player: Player, lesson: Lesson) -> None:
    """Leaves a guide alone that has been turned off meanwhile."""
    guided = Player.objects.filter(pk=player.pk, lessons_read__isnull=False)
    guided.update(lessons_read=[*(player.lessons_read or ()), lesson.key])


def turn_off(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(lessons_read=None)
