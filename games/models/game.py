import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games import catalog
from games.engines.protocol import Settings
from games.models.invitation import Invitation
from games.models.player import Player, Tenure

# The shortest clocks, each with what a player may draw on, over the whole game, when a turn takes longer.
TIME_BANKS = {timedelta(minutes=1): timedelta(minutes=5), timedelta(minutes=2): timedelta(minutes=10)}


def new_code() -> str:
    return get_random_string(10, "abcdefghjkmnpqrstuvwxyz23456789")


def new_token() -> str:
    return secrets.token_urlsafe(16)


class GameQuerySet(models.QuerySet["Game"]):
    def visible_to(self, user: User | AnonymousUser) -> "GameQuerySet":
        """Public and imported games, the user's own, and until their start those that invite the user."""
        anyone = Q(public=True) | Q(imported=True)
        if not user.is_authenticated:
            return self.filter(anyone)
        seated = Player.objects.filter(game=models.OuterRef("pk"), user=user)
        invited = Invitation.objects.filter(game=models.OuterRef("pk"), user=user, barred=False)
        return self.filter(anyone | models.Exists(seated) | Q(models.Exists(invited), started_at=None))

    def left_alone(self, length: timedelta) -> "GameQuerySet":
        """Practice games with no move for so long. Nobody but their host has ever had a seat in them."""
        holders = Tenure.objects.filter(player__game=models.OuterRef("pk"), user__isnull=False)
        company = holders.exclude(user=models.OuterRef("host"))
        idle = self.filter(status=Game.Status.RUNNING, changed_at__lt=timezone.now() - length)
        return idle.filter(~models.Exists(company), rated=False, host__isnull=False)


class Game(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("open")
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")
        CANCELLED = "cancelled", _("cancelled")
        EXPIRED = "expired", _("expired")

    code = models.SlugField(_("code"), unique=True, default=new_code, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=60)
    kind = models.CharField(_("game"), max_length=32, default=catalog.DEFAULT)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted", verbose_name=_("host")
    )
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    public = models.BooleanField(_("public"), default=True)
    rated = models.BooleanField(_("rated"), default=False)
    imported = models.BooleanField(
        _("imported"), default=False
    )  # in no list, but open to all with its address
    played_on = models.BooleanField(default=False)  # begun from a position of another game
    guided = models.BooleanField(default=False)  # begun with the guide, which may be off by now
    # The clean-up leaves it alone: the host imported it, or it is from a release that had no clean-up.
    is_kept = models.BooleanField(default=False, editable=False)
    has_hook = models.BooleanField(default=False, editable=False)  # spares a move the search for a webhook
    invitation_token = models.SlugField(unique=True, default=new_token, editable=False)

    seats = models.PositiveSmallIntegerField(_("seats"))
    board = models.CharField(_("board"), max_length=32)
    edition = models.CharField(_("edition"), max_length=32)
    options = models.JSONField(_("options"), default=dict)
    regions = models.JSONField(_("chosen regions"), default=list)
    revision = models.PositiveSmallIntegerField(_("rules revision"))

    turn_time = models.DurationField(_("time per turn"), null=True)
    rests_at_weekends = models.BooleanField(_("the clock stops at weekends"), default=False)
    rests_on_holidays = models.BooleanField(_("holidays stop the clock"), default=True)
    quick_auctions = models.BooleanField(_("quick auctions"), default=False)
    moves_are_final = models.BooleanField(_("moves are final"), default=False)  # no take-backs
    predates_take_backs = models.BooleanField(default=False)  # so its moves are final by nobody's choice
    rewound = models.BooleanField(default=False)  # a solo game in which a move was taken back
    min_reliability = models.PositiveSmallIntegerField(_("reliability asked for"), default=0)
    min_rating = models.PositiveSmallIntegerField(_("rating asked for"), default=0)
    # For a table from the new-game form: the host's choices that a start can change.
    as_opened = models.JSONField(null=True, editable=False)
    paused_at = models.DateTimeField(_("paused"), null=True)
    # Of the players' own pause, from the moment that one asks for it. Staff's pause has neither.
    pause_length = models.DurationField(_("length of the pause"), null=True)
    pause_due_at = models.DateTimeField(null=True, db_index=True)  # the request lapses, or the pause ends
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, related_name="+", verbose_name=_("rematch")
    )

    # Both hold the game's secrets. A set-up stored before the start is used instead of a deal.
    setup = models.JSONField(_("set-up"), null=True)
    state = models.JSONField(_("state"), null=True)
    state_format = models.PositiveSmallIntegerField(null=True)

    round = models.PositiveIntegerField(_("round"), default=0)
    phase = models.CharField(_("phase"), max_length=32, blank=True)
    move_count = models.PositiveIntegerField(_("moves"), default=0)
    version = models.PositiveIntegerField(default=0)  # counts the changes that everyone may see

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True)
    changed_at = models.DateTimeField(_("changed"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)
    expires_at = models.DateTimeField(_("expires"), null=True, db_index=True)
    bot_due_at = models.DateTimeField(null=True, db_index=True)

    objects = GameQuerySet.as_manager()
    players_as_read: Sequence[Player] = ()  # by `reading.seated`, instead of a prefetch

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [models.Index(fields=["status", "public", "-changed_at"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])

    @property
    def entry(self) -> catalog.Entry:
        return catalog.GAMES[self.kind]

    @property
    def settings(self) -> Settings:
        return Settings(
            board=self.board,
            edition=self.edition,
            players=self.seats,
            options=self.options,
            regions=tuple(self.regions),
            revision=self.revision,
        )

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.board, self.edition, self.seats = settings.board, settings.edition, settings.players
        self.options, self.regions, self.revision = (
            settings.options,
            list(settings.regions),
            settings.revision,
        )

    @property
    def seated(self) -> Sequence[Player]:
        """What a table shows must ask this, since there `players.all()` would be another query."""
        return self.players_as_read or list(self.players.all())

    @property
    def has_record(self) -> bool:
        """A record holds the deck, so a running game has none."""
        return self.started_at is not None and self.ended_at is not None

    @property
    def description(self) -> str:
        return self.entry.ui.describe(self.settings)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def time_bank(self) -> timedelta | None:
        """Only the shortest clocks have one."""
        return TIME_BANKS.get(self.turn_time) if self.turn_time else None

    @property
    def is_in_league(self) -> bool:
        return hasattr(self, "fixture")

    @property
    def is_unattended(self) -> bool:
        """Bots keep every seat. They make no move until someone comes back."""
        return self.is_running and not any(player.is_person for player in self.seated)

    @property
    def is_solo(self) -> bool:
        """An unrated game that one person has to themselves, with bots."""
        players = self.seated
        alone = sum(bool(player.user_id) or not player.bot for player in players) == 1
        return alone and not self.rated and not self.is_in_league

    @property
    def standing_rematch(self) -> "Game | None":
        """One that was called off makes way for another."""
        called_off = (self.Status.CANCELLED, self.Status.EXPIRED)
        return self.rematch if self.rematch and self.rematch.status not in called_off else None

    def keeps_out(self, user: User) -> bool:
        """The host has blocked the user, or removed them from this table."""
        is_blocked = self.host and self.host.blocked.filter(pk=user.pk).exists()
        return is_blocked or self.invitations.filter(user=user, barred=True).exists()

    @property
    def voters(self) -> list[Player]:
        """Those who must all agree to end the game with no result. With none left, it is closed."""
        people = [player for player in self.seated if player.is_person]
        people = [player for player in people if not player.is_program] or people  # the API has no vote
        absent = [player for player in self.seated if player.may_come_back]
        if not absent:
            return people
        if self.is_in_league:  # a season cannot wait, so a game that all have left goes to the organiser
            return people + absent if people else []
        return people + absent if self.rated else people or absent

    def set_up(self, setup: Any) -> None:
        engine = self.entry.engine
        self.setup, self.state_format = engine.dump(setup), engine.state_format
        self.state = engine.dump(engine.start(self.settings, setup))

    def load_state(self) -> Any:
        assert self.state and self.state_format, "the game has not started"
        return self.entry.engine.load_state(self.state, self.state_format)

    def view(self, seat: int | None) -> Any:
        return self.entry.engine.view(self.load_state(), seat)

    def player_for(self, user: User | AnonymousUser) -> Player | None:
        return next((player for player in self.seated if user.pk and player.user_id == user.pk), None)
