"""A site with one of everything. It all belongs to the owner, and every name and text in it has markup."""

import json
from datetime import timedelta
from types import SimpleNamespace

from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import Invite
from games.actions import importing, lobby, outages, own_tables, quick_match, talking
from games.engines.record import write_record
from games.history import records
from games.history.models import PROVISIONAL_GAMES, Rating
from games.leagues import entering, news, rulings
from games.leagues.roster import Person
from games.leagues.seasons import fit_divisions
from games.models import Player
from games.notifications import hook_keeping
from games.notifications.models import Notice
from games.talk.models import Report
from tests.leagues import seasons
from tests.tables import make_guest, make_user, open_table, seat, skip_to, start_game

ROLES = ("visitor", "guest", "stranger", "rival", "organiser", "staff", "owner")
TEXTS = (
    *("owner", "rival", "game", "table", "ended", "second game", "alias", "chat", "note", "mail error"),
    *("league", "about", "season", "division", "headline", "announcement", "reason", "roster name"),
)
HOOK_SECRET = "only-the-host-knows"
HOOK_ADDRESS = f"https://127.0.0.1:1/{HOOK_SECRET}"
HOOK_KEY = "whsec_b25seSB0aGUgb3duZXI="
ROSTER_ADDRESS = "invited@example.org"


def marked(text):
    """It would open a tag, or leave an attribute. No form takes it as a name, yet pages must cope."""
    return f"<xss>\"xss'{text}"


def build():
    users = {
        role: make_user(marked(role) if role in TEXTS else role, email=f"{role}@example.org")
        for role in ROLES[2:]
    }
    users["staff"].is_staff = users["staff"].is_superuser = True
    users["staff"].save()
    world = SimpleNamespace(
        visitor=None, guest=make_guest(), group=Group.objects.create(name="Moderators"), **users
    )
    world.invite = Invite.objects.create(name="A newcomer")
    _add_games(world)
    _add_league(world)
    _add_hooks(world)
    seasons.make_season(world.organiser, slug="other")
    seasons.make_season(slug="cup", name=marked("season"), format="cup", finalists=4, status="closed")
    outages.beat()
    return world


def _add_games(world):
    owner, rival = both = [world.owner, world.rival]
    private = {"public": False, "turn_time": timedelta(days=1)}
    world.game = skip_to(
        start_game(both, name=marked("game"), **private),
        lambda view: view.round == 2 and view.waiting[0] == 0 and view.task == "build",
    )
    world.second_game = start_game(both, kind="dunkelflaute", name=marked("second game"), **private)
    world.ended = skip_to(start_game(both, name=marked("ended"), public=False, rated=True))
    Rating.objects.update(games=PROVISIONAL_GAMES)
    record = json.loads(write_record(records.record_of(world.ended)))
    record |= {"players": [marked("alias"), "Other"], "moves": record["moves"][:5]}
    world.imported = importing.import_record(json.dumps(record).encode())
    world.table = open_table(owner, seats=4, name=marked("table"), public=False)
    lobby.follow_link(world.table, rival)
    lobby.join(world.table, rival)
    world.friend = make_user("friend")
    lobby.invite(world.table, owner, "friend")

    own_tables.open_table(owner, world.table.settings, rated=True)
    world.search = quick_match.enter(
        owner, "three_days", kind="powergrid", seats=4, boards=[], takes_bots=False
    )

    talking.say(seat(world.game, 0), marked("chat"))
    world.report = Report.objects.create(message=world.game.messages.get(), reporter=rival)
    Player.objects.filter(user=owner).update(note=marked("note"))
    letter = {"to": ["someone@example.org"], "subject": "", "body": ""}
    world.notice = Notice.objects.create(kind="letter", content=letter, error=marked("mail error"))


def _add_league(world):
    season = seasons.make_season(world.owner, name=marked("season"), table_sizes=[3], games_each=1)
    world.league = league = season.league
    league.name, league.about = marked("league"), marked("about")
    league.save()
    season.divisions.update(name=marked("division"))
    world.season = seasons.start(seasons.now(season), [world.owner, world.rival, world.friend])
    world.entrant, world.fixture = seasons.entrant(season, "friend"), season.fixtures.get()
    rulings.penalise(world.entrant, 1, rulings.Grounds(world.owner, marked("reason")))
    world.announcement = league.announcements.create(title=marked("headline"), text=marked("announcement"))
    news.announce(world.announcement)

    closes_on = timezone.localdate() + timedelta(days=60)
    world.draft = league.seasons.create(number=2, edition="classic", boards=["usa"], closes_on=closes_on)
    fit_divisions(world.draft)
    world.draft.entrants.create(user=world.rival)
    entering.enter_roster(world.draft, [Person(name=marked("roster name"), email=ROSTER_ADDRESS, row=1)])
    world.invited = world.draft.entrants.get(email=ROSTER_ADDRESS)


def _add_hooks(world):
    for place in (
        {"scope": "player", "owner": world.owner},
        {"scope": "table", "game": world.game},
        {"scope": "table", "game": world.table},
        {"scope": "league", "league": world.league},
    ):
        hook_keeping.put(world.owner, place, address=HOOK_ADDRESS, format="json", key=HOOK_KEY)
    hook_keeping.put(world.staff, {"scope": "site"}, address=HOOK_ADDRESS, format="json")
