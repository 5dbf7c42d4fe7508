"""A league and a cup that nobody organises. Only their players act, once a day."""

from accounts.models import User
from games.leagues import entering
from games.leagues.calendar import keeping
from games.leagues.models import Calendar, Chore, Fixture, Ruling, Season
from games.leagues.models.season import today
from games.notifications.models import Notice
from tests.leagues.seasons import crowd, finish, make_season
from tests.tables import make_user, skip_to

LENGTHS = {"signup_days": 2, "season_days": 3, "break_days": 1, "stage_days": 2, "notice_days": 1}
PLAYING = {
    ("winter", 1): range(8),
    ("winter", 2): range(1, 13),
    ("winter", 3): range(3, 7),
    ("cup", 1): range(25),
}
MOST_DAYS = 40


def set_up():
    organiser = make_user("olga")
    crowd(25)
    league = make_season(organiser, games_each=1, movers=1, finalists=3, division_count=5)
    cup = make_season(
        organiser, "cup", format="cup", games_each=1, table_sizes=[4, 5], semifinalists=10, finalists=4
    )
    for season in (league, cup):
        with keeping.changing(season.league) as calendar:
            for name, value in (LENGTHS | {"division_size": 4}).items():
                setattr(calendar, name, value)


def play_a_day(in_full=True):
    """Players sign up or confirm, and play their games to the end. The first game of each season stalls."""
    for season in Season.objects.filter(status="draft"):
        names = [f"p{number:02}" for number in PLAYING.get((season.league.slug, season.number), ())]
        for user in User.objects.filter(username__in=names) if season.takes_signups else ():
            entering.sign_up(season, user)
    for fixture in Fixture.objects.filter(game__status="running"):
        stalls = fixture.number == 1 and fixture.division and fixture.division.level == 1
        if in_full:
            skip_to(fixture.game, until=lambda view, stalls=stalls: stalls and view.round > 4)
        elif not stalls:
            finish(fixture, {f"p{number:02}": number for number in range(25)})


def is_idle():
    due = (
        Calendar.objects.filter(look_on__lte=today()),
        Chore.objects.all(),
        Fixture.objects.filter(status="due"),
        Notice.objects.filter(kind="league"),
    )
    return not any(rows.exists() for rows in due)


def is_over():
    return Season.objects.filter(status="closed").count() == len(PLAYING)


def check():
    seasons = {(each.league.slug, each.number): each for each in Season.objects.filter(status="closed")}
    assert set(seasons) == set(PLAYING)
    for key, season in seasons.items():
        assert {each.name for each in season.entrants.all()} == {f"p{number:02}" for number in PLAYING[key]}
        winners = season.entrants.filter(
            seats__fixture__division=None, seats__fixture__number=0, seats__place=1
        )
        assert set(season.entrants.filter(is_champion=True)) == set(winners) != set()
        assert [each.fixture.status for each in season.rulings.exclude(fixture=None)] == ["adjudicated"]
    assert not Ruling.objects.exclude(by=None)

    first, second, third = (seasons["winter", number] for number in (1, 2, 3))
    assert [each.divisions.count() for each in (first, second, third)] == [2, 3, 1]
    promoted = first.entrants.filter(division__level=2, next_level=1).values("user")
    assert [each.division.level for each in second.entrants.filter(user__in=promoted)] == [1]

    knockouts = seasons["cup", 1].fixtures.filter(division=None).order_by("round")
    assert [(each.status, each.seats.count()) for each in knockouts] == [
        ("played", 5),
        ("played", 5),
        ("played", 4),
    ]
