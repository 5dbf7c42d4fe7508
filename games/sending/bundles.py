"""A user's notices as one message: the most pressing in words, and the rest counted."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from accounts.models import User
from games.models import WITH_PLAYERS, Game, Player
from games.notifications.models import Notice
from games.reading.reader import NEVER, Reader
from games.sending.items import WORDS, Item

GAMES_LISTED = 5
Kind = Notice.Kind
CALLS = (Kind.WARNING, Kind.REMINDER, Kind.TURN)  # a game gets only the first of these that is true
ORDER = (Kind.WARNING, Kind.TIMEOUT, Kind.INVITATION, Kind.REMINDER, Kind.TURN)  # and then any other
SUBJECTS = {
    Kind.WARNING: ngettext_lazy(
        "Time is almost up in %(count)d game", "Time is almost up in %(count)d games", "count"
    ),
    Kind.REMINDER: ngettext_lazy("Reminder for %(count)d game", "Reminder for %(count)d games", "count"),
    Kind.TURN: ngettext_lazy("Your turn in %(count)d game", "Your turn in %(count)d games", "count"),
    Kind.TIMEOUT: ngettext_lazy(
        "You ran out of time in %(count)d game", "You ran out of time in %(count)d games", "count"
    ),
    Kind.INVITATION: ngettext_lazy(
        "You are invited to %(count)d game", "You are invited to %(count)d games", "count"
    ),
}


class Topic(NamedTuple):
    kind: str
    game: int


@dataclass(frozen=True)
class Bundle:
    items: Sequence[Item]
    unlisted: Sequence[Topic] = ()

    def __bool__(self) -> bool:
        return bool(self.items)

    @property
    def counts(self) -> Counter[str]:
        return Counter([item.kind for item in self.items] + [topic.kind for topic in self.unlisted])

    @property
    def subject(self) -> str:
        counts = self.counts
        kind = next((kind for kind in SUBJECTS if kind in counts), None)
        titles = [item.title for item in self.items if item.kind == kind]
        if counts.total() == 1:
            subject = self.items[0].title
        elif kind is None:
            subject = _("News from your games")
        else:
            subject = titles[0] if titles and counts[kind] == 1 else SUBJECTS[kind] % {"count": counts[kind]}
        return " ".join(subject.split())  # a header is one line

    @property
    def rest(self) -> str:
        waiting = {topic.game for topic in self.unlisted if topic.kind in CALLS}
        others = len({topic.game for topic in self.unlisted} - waiting)
        calls = ngettext(
            "%(count)d more game waits for you.", "%(count)d more games wait for you.", len(waiting)
        )
        news = ngettext("%(count)d more game has news.", "%(count)d more games have news.", others)
        return " ".join(
            wording % {"count": count} for wording, count in ((calls, len(waiting)), (news, others)) if count
        )


def bundle_for(user: User, notices: Sequence[Notice], muted: Collection[str] = ()) -> Bundle:
    wanted = [notice for notice in notices if notice.kind not in muted]
    topics = _still_true(user, {Topic(notice.kind, notice.game_id) for notice in wanted if notice.game_id})
    items: list[Item] = []
    while topics and (room := GAMES_LISTED - len(items)):
        items += _worded(user, topics[:room])
        topics = topics[room:]
    # A league's news stands on no page that could be pointed to, so none of it is left out.
    news = [Item(notice.kind, **notice.content) for notice in wanted if notice.kind == Kind.LEAGUE]
    return Bundle(items + news, topics)


def _still_true(user: User, topics: set[Topic]) -> list[Topic]:
    """The most pressing first, as far as that can be told without loading a game."""
    if not topics:
        return []
    players = user.players.filter(game__status=Game.Status.RUNNING, bot="")
    seats = {player.game_id: player for player in players}
    waiting = {game: player for game, player in seats.items() if player.waiting_since}
    if any(kind == Kind.TURN and game in waiting for kind, game in topics):
        topics = topics | {Topic(Kind.TURN, game) for game in waiting}  # one mail has every game that waits
    calls = {game: _call(player, topics) for game, player in waiting.items()}
    invitations = user.invitations.filter(declined=False, barred=False, game__status=Game.Status.OPEN)
    invited = {each.game_id for each in invitations} if Kind.INVITATION in dict(topics) else set()

    def is_true(topic: Topic) -> bool:
        kind, game = topic
        if kind == Kind.START:
            return game in seats and not seats[game].last_move and not calls.get(game)
        if kind == Kind.INVITATION:
            return game in invited
        return kind not in CALLS or calls.get(game) == kind

    def urgency(topic: Topic) -> tuple[object, ...]:
        deadline = waiting[topic.game].deadline if topic.game in waiting else None
        return ORDER.index(topic.kind) if topic.kind in ORDER else len(ORDER), deadline or NEVER, topic

    return sorted(filter(is_true, topics), key=urgency)


def _call(player: Player, topics: set[Topic]) -> str | None:
    stages = (Player.Stage.WARNING_UNSENT, Player.Stage.REMINDED, Player.Stage.RUNNING)
    reached = (kind for kind, stage in zip(CALLS, stages, strict=True) if player.stage >= stage)
    return next((kind for kind in reached if (kind, player.game_id) in topics), None)


def _worded(user: User, topics: Sequence[Topic]) -> list[Item]:
    games = Game.objects.prefetch_related(WITH_PLAYERS).in_bulk({topic.game for topic in topics})
    items = (
        WORDS[kind](Reader(games[game], games[game].player_for(user)), user)
        for kind, game in topics
        if game in games
    )
    return [item for item in items if item]
