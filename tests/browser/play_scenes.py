"""The Play page, in use. These run in the site's own process, through `Site.call`."""

from datetime import timedelta

from games.actions import lobby, own_tables, quick_match
from games.engines.protocol import Settings
from games.history.models import Rating
from games.history.ratings import NEW
from tests.browser.scenes import described, newcomers
from tests.tables import open_table, start_game


def strangers(count):
    return described(newcomers(count))


def busy_evening(length=6):
    """The first user has rivals and a last table. Others host tables, and one is in a queue."""
    me, *others = users = newcomers(6, length)
    for user, points in zip(users, (1031, 1091, 1144, 962, 1018, 1003), strict=True):
        Rating.objects.create(user=user, kind="powergrid", **NEW | {"points": points})
    start_game([me, others[3], others[4]]).players.filter(user=others[4]).update(turns=21, timeouts=4)
    own_tables.open_table(me, Settings(board="japan", players=4), rated=True, public=False)
    day = timedelta(days=1)
    open_table(others[4], 4, "brazil", name="Slow Burn", turn_time=3 * day, rests_at_weekends=True)
    open_table(others[1], 3, "japan", name="Rising Sun", turn_time=day, min_rating=1100, min_reliability=95)
    full = open_table(others[0], 6, name="Friday night", turn_time=timedelta(minutes=5), rated=True)
    for user in others[1:4]:
        lobby.join(full, user)
    lobby.add_bot(full, others[0], "hard")
    table = open_table(others[3], 5, "italy", name="New Year Grid", turn_time=day, quick_auctions=True)
    quick_match.enter(others[0], "three_days", kind="powergrid", seats=4, boards=[], takes_bots=False)
    return described([me, others[3]], table=table)
