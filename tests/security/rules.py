"""Who may use each route. A new route needs a line here."""

from dataclasses import dataclass, replace

from django.contrib.contenttypes.models import ContentType

from tests.pages import visit
from tests.security.world import ROLES
from tests.tables import seat
from tests.web import Table

ALL, NOBODY = frozenset(ROLES), frozenset()
PLAYERS = ALL - {"visitor"}
USERS = PLAYERS - {"guest"}
OWNER, STAFF, SEATED = frozenset({"owner"}), frozenset({"staff"}), frozenset({"owner", "rival"})
THIS_LEAGUE = OWNER | STAFF
ANY_LEAGUE = THIS_LEAGUE | {"organiser"}


@dataclass(frozen=True)
class Rule:
    """`admits` get an answer to a GET or a POST. `changes` are those whose POST of `form` changes a row."""

    admits: frozenset
    places: object = lambda world: [[]]  # the arguments of each address to try
    form: object = None  # a dict, or a function of the world
    changes: frozenset | None = NOBODY  # None: any of those admitted may


def at(*games, then=()):
    return lambda world: [[getattr(world, game).code, *then] for game in games]


def given(*arguments):
    return lambda world: [arguments]


def season(name):
    return lambda world: [[world.league.slug, getattr(world, name).number]]


PLAN = {"round": 2, "seen_step": 1, "seen_ending": 0, "shown": "power", "on": "power"}


def aids(world):
    return [[game.code, name] for game in (world.game, world.second_game) for name in game.entry.ui.sheets]


def owner(world):
    return [[world.owner.username]]


def owners_turn(world):
    return dict(Table(visit(world.owner, world.game).response.text).next_post())


def type_of(row):
    return ContentType.objects.get_for_model(row).pk


RUNNING, PLAYED = ("game", "second_game"), ("game", "second_game", "ended")
OPEN_TO_ALL = (
    *("home", "find", "history", "leaderboard", "plant_prices", "rules", "leagues"),
    *("healthz", "too_large", "robots", "manifest", "service_worker", "language", "api_docs"),
    *(
        "account_login",
        "account_signup",
        "account_logout",
        "account_inactive",
        "account_email_verification_sent",
    ),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key_done"),
)
OWN_ACCOUNT = (
    *("notifications", "devices", "own_hook", "holidays", "upload", "new_game"),
    *("account_email", "account_change_password", "account_set_password", "account_reauthenticate"),
)
RULES = {
    **dict.fromkeys(OPEN_TO_ALL, Rule(ALL)),
    **dict.fromkeys(OWN_ACCOUNT, Rule(USERS, changes=None)),
    **dict.fromkeys(("preferences", "your_data", "export"), Rule(PLAYERS, changes=None)),
    "bot_account": Rule(USERS),
    "tokens": Rule(USERS, form={"name": "laptop"}, changes=USERS),
    "guest_confirmation": Rule(USERS),  # a guest comes to it by signing up
    "account_confirm_login_code": Rule(PLAYERS),
    **dict.fromkeys(
        ("account_request_reauthentication_code", "account_confirm_reauthentication_code"),
        Rule(USERS, changes=None),
    ),
    "practice": Rule(PLAYERS, changes=PLAYERS),
    "guided": Rule(ALL, form={"as_guest": ""}, changes=ALL),
    "quick_match": Rule(USERS, form={"pace": "day", "kind": "powergrid", "seats": 4}, changes=USERS),
    "leave_quick_match": Rule(USERS, form=lambda world: {"leave": world.search.pk}, changes=OWNER),
    "challenge": Rule(USERS, form={"name": "friend"}, changes=USERS),
    "challenge_link": Rule(USERS, changes=USERS),
    "open_again": Rule(USERS, changes=OWNER),
    "rules_of": Rule(ALL, given("powergrid")),
    "rules_appendix": Rule(ALL, given("powergrid", "japan")),
    "profile": Rule(ALL, owner),
    "block": Rule(USERS - OWNER, owner, changes=USERS - OWNER),
    # Addresses that are a secret: guessed, they open nothing.
    "first_admin": Rule(NOBODY, given("guess")),
    "invited": Rule(PLAYERS, given("guess")),  # who are led home
    "unsubscribe": Rule(NOBODY, given("guess")),
    "invitation": Rule(NOBODY, given("guess")),
    "league_invitation": Rule(NOBODY, given("guess")),
    "league_place": Rule(NOBODY, given("guess")),
    "account_confirm_email": Rule(ALL, given("guess")),
    "account_reset_password_from_key": Rule(ALL, given("1", "guess"), {"password1": "a new passphrase"}),
    # Private games. Staff have no way in but the admin.
    "game": Rule(SEATED, at(*PLAYED, "table")),
    "log": Rule(SEATED, at(*PLAYED)),
    "replay": Rule(SEATED, at(*PLAYED)),
    "sheet": Rule(SEATED, aids),
    "result": Rule(SEATED, at("ended")),
    "review": Rule(SEATED, at("ended"), {"seat": 0}, SEATED),
    "download": Rule(SEATED, at("ended")),
    "move": Rule(SEATED, at("game"), owners_turn, OWNER),
    "take_back": Rule(SEATED, at("game"), {"take_back": 0}),  # nobody has moved; test_take_backs has the rest
    "guide": Rule(SEATED, at("game"), {"off": ""}, None),
    "orders": Rule(SEATED, at("game"), {"reveals_cash": "yes"}, SEATED),
    "plan": Rule(SEATED, at("game"), PLAN, SEATED),
    "chat": Rule(SEATED, at("game"), {"text": "Hello"}, SEATED),
    "notes": Rule(SEATED, at("game"), {"note": "Mine"}, SEATED),
    "seats": Rule(SEATED, at(*RUNNING), {"action": "resign"}, SEATED),
    "pause": Rule(SEATED, at(*RUNNING), {"ask": 86400}, SEATED),
    "sound": Rule(SEATED, at("game"), {"sound": "on"}, SEATED),
    "table_hook": Rule(OWNER, at("game", "table"), {"remove": ""}, OWNER),
    "rematch": Rule(SEATED, at("ended"), changes=SEATED),
    "play_on": Rule(SEATED, at("ended"), {"at": 1, "seat": 0}, SEATED),
    "join": Rule(SEATED, at("table"), changes=None),
    "leave": Rule(SEATED, at("table"), changes=SEATED - OWNER),
    "invite": Rule(SEATED, at("table"), {"name": "staff"}, SEATED),
    "remove": Rule(SEATED, at("table"), lambda world: {"player": seat(world.table, 1).pk}, OWNER),
    "add_bot": Rule(SEATED, at("table"), {"level": "easy"}, OWNER),
    "say": Rule(SEATED, at("table"), {"text": "Hello"}, SEATED),
    "start": Rule(SEATED, at("table"), changes=OWNER),
    "cancel": Rule(SEATED, at("table"), changes=OWNER),
    # Leagues are public.
    "league": Rule(ALL, lambda world: [[world.league.slug]]),
    "season": Rule(ALL, lambda world: season("season")(world) + season("draft")(world)),
    **dict.fromkeys(("season_cross_table", "season_games", "season_csv"), Rule(ALL, season("season"))),
    "season_rulings": Rule(ALL, season("season")),
    "season_bracket": Rule(ALL, lambda world: [["cup", 1]]),
    "season_sign_up": Rule(USERS, season("draft"), changes=None),
    "season_waiting_list": Rule(USERS, season("season"), changes=None),
    "season_leave": Rule(USERS, season("draft"), changes=frozenset({"rival"})),
    "league_hook": Rule(THIS_LEAGUE, lambda world: [[world.league.slug]], {"remove": ""}, THIS_LEAGUE),
    # The admin.
    "site_hook": Rule(STAFF, form={"remove": ""}, changes=STAFF),
    "admin:login": Rule(STAFF | {"visitor"}),
    "admin:logout": Rule(ALL - {"guest"}),
    **dict.fromkeys(
        ("admin:index", "admin:jsi18n", "admin:password_change", "admin:password_change_done"),
        Rule(ANY_LEAGUE),
    ),
    "admin:app_list": Rule(STAFF, given("games")),
    "admin:notifications_notice_test": Rule(STAFF),
    "admin:autocomplete": Rule(NOBODY),
    "admin:view_on_site": Rule(STAFF, lambda world: [[type_of(world.game), world.game.pk]]),
    "admin:auth_user_password_change": Rule(STAFF, lambda world: [[world.friend.pk]]),
}
# Of all that a player at the owner's tables may do, this is closed to a guest in the same seat.
CLOSED_TO_SEATED_GUESTS = {
    *OWN_ACCOUNT,
    *("tokens", "bot_account"),
    *("block", "guest_confirmation", "invite", "remove", "add_bot", "start", "cancel", "admin:logout"),
    *("season_sign_up", "season_waiting_list", "season_leave"),
    *("quick_match", "leave_quick_match", "challenge", "challenge_link", "open_again"),
    *("account_request_reauthentication_code", "account_confirm_reauthentication_code"),
}
# Two patterns have no name: they redirect to a change page, or add a slash.
UNNAMED = ("<path:object_id>/", "(?P<url>.*)$")


def admin_pages(model, row, lists, opens, adds, deletes):
    def pk(world):
        return [[row(world).pk]]

    return {
        f"admin:{model}_changelist": Rule(lists),
        f"admin:{model}_add": Rule(adds),
        f"admin:{model}_change": Rule(opens, pk),
        f"admin:{model}_history": Rule(opens, pk),
        f"admin:{model}_delete": Rule(deletes, pk, {"post": "yes"}, deletes),
    }


def steps(model, row, *names):
    form = {"reason": "Because", "points": 1, "users": "stranger", "deed": "draw", "way": "void"}
    return {
        f"admin:leagues_{model}_{name}": Rule(THIS_LEAGUE, lambda world: [[row(world).pk]], form, None)
        for name in names
    }


for model, row, adds, deletes in (
    ("accounts_user", lambda world: world.friend, STAFF, STAFF),
    ("account_emailaddress", lambda world: world.owner.emailaddress_set.get(), NOBODY, STAFF),
    ("accounts_invite", lambda world: world.invite, STAFF, STAFF),
    ("auth_group", lambda world: world.group, STAFF, STAFF),
    ("games_game", lambda world: world.game, NOBODY, STAFF),
    ("games_player", lambda world: world.game.players.first(), NOBODY, NOBODY),
    ("games_move", lambda world: world.game.moves.first(), NOBODY, NOBODY),
    ("games_plant", lambda world: world.game.plants.first(), NOBODY, NOBODY),
    ("notifications_notice", lambda world: world.notice, NOBODY, STAFF),
    ("notifications_hook", lambda world: world.game.hook, NOBODY, STAFF),
    ("talk_message", lambda world: world.report.message, NOBODY, STAFF),
    ("talk_report", lambda world: world.report, NOBODY, STAFF),
):
    RULES |= admin_pages(model, row, STAFF, STAFF, adds, deletes)
# Its one field is a tick, so the empty form is a change.
CONFIRMING = "admin:account_emailaddress_change"
RULES[CONFIRMING] = replace(RULES[CONFIRMING], changes=STAFF)
for model, row, adds, deletes in (
    ("league", lambda world: world.league, STAFF, STAFF),
    ("announcement", lambda world: world.announcement, ANY_LEAGUE, THIS_LEAGUE),
    ("season", lambda world: world.draft, ANY_LEAGUE, THIS_LEAGUE),
    ("entrant", lambda world: world.invited, NOBODY, NOBODY),
    ("fixture", lambda world: world.fixture, NOBODY, NOBODY),
    ("ruling", lambda world: world.season.rulings.last(), NOBODY, NOBODY),
):
    RULES |= admin_pages(f"leagues_{model}", row, ANY_LEAGUE, THIS_LEAGUE, adds, deletes)
RULES |= steps("season", lambda world: world.draft, "names", "roster", "preview", "schedule", "start")
RULES |= steps("season", lambda world: world.season, "desk", "round", "final", "settle", "ranking", "close")
RULES |= steps("season", lambda world: world.draft, "invitations", "calendar", "hold", "release", "by_hand")
RULES |= steps("entrant", lambda world: world.entrant, "substitute", "withdraw", "penalty")
RULES |= steps("fixture", lambda world: world.fixture, "adjudicate", "void", "replay")
RULES |= steps("ruling", lambda world: world.season.rulings.last(), "reverse")
