"""Playing before signing up, and every way on from there."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.utils import translation

from accounts import names
from accounts.models import User
from games import tasks
from games.actions import admission, lobby, rematches, seats, talking
from games.actions import guests as guest_seats
from games.history.models import PlantPrice
from games.models import Game, Heartbeat
from games.refused import Refused
from games.sending import delivery
from games.talk.chat import mentions
from games.talk.models import Report
from tests.accounts.signing import follow, link_in, sign_in, sign_up, signed_in
from tests.pages import Page, client_for, visit
from tests.tables import PASSWORD, fresh, make_guest, open_table, play_on, seat, skip_to, start_game

pytestmark = pytest.mark.django_db


def link(game):
    return f"/invitations/{game.invitation_token}/"


def sit(game, name="Gus"):
    return visit(None, link(game)).press("#sit", name=name)


def path(page):
    return page.response.request["PATH_INFO"]


def offer(page):
    return follow(page, page.html.select_one("#guest-offer a")["href"])


@pytest.fixture
def duel(ann):
    """Ann is to move, and the page is that of Gus, who has come by her link."""
    game = open_table(ann, seats=2, public=False)
    page = sit(game)
    game = play_on(game, lambda game: seat(game, 0).waiting_since)
    return game, follow(page, game.get_absolute_url())


@pytest.fixture
def sweep(later):
    def run(**span):
        later(**span)
        Heartbeat.objects.all().delete()
        tasks.sweep()

    return run


def test_only_a_post_makes_a_guest_whose_first_move_stands_ready():
    assert path(visit(None, "/games/guided/")) == "/games/"
    landing = visit(None, "/")
    assert not User.objects.exists()
    landing.press("#play-now", time_zone="Asia/Seoul").press("#play")
    guest = User.objects.get()
    assert (guest.is_guest, guest.time_zone, guest.players.get().last_move) == (True, "Asia/Seoul", 1)


def test_a_double_tap_that_loses_the_first_answer_still_leads_to_the_one_seat(ann):
    game = open_table(ann)
    page = visit(None, link(game))
    cookies = {name: cookie.value for name, cookie in page.client.cookies.items()}
    page.press("#sit", name="Gus")
    page.client.cookies.clear()
    page.client.cookies.load(cookies)
    assert signed_in(page.press("#sit", name="Gus")) == "Gus (guest)"
    assert game.players.count() == 2


def test_guests_from_one_address_are_limited(ann, settings):
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "guest": "1/h/ip"}
    sit(game := open_table(ann))
    for refused in (sit(game, "Hal"), visit(None, "/").press("#play-now")):
        assert "Too many guests" in refused.text()
    assert User.objects.filter(is_guest=True).count() == 1


@pytest.mark.slow
def test_a_guest_has_few_games_at_once(monkeypatch):
    monkeypatch.setattr(admission, "MAX_GAMES_OF_A_GUEST", 1)
    page = follow(visit(None, "/").press("#play-now"), "/rules/").press(".manuals button")
    assert "which is the limit" in page.text()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ANN", "at the table already"),
        ("gus", "at the table already"),
        ("Bot Ohm", "no spaces"),
        ("㍿" * 5, "at most 16"),
    ],
)
def test_a_guest_passes_for_nobody(ann, name, reason):
    sit(game := open_table(ann, seats=4))
    page = sit(game, name)
    assert reason in page.text(".field-error")
    assert page.values("[name=name]") == [name]
    assert game.players.count() == 2


def test_a_guest_may_share_the_name_of_an_account_elsewhere(ann, bob):
    assert signed_in(sit(open_table(ann), "Bob")) == "Bob (guest)"


def test_a_guests_name_is_marked_fits_and_stays_free(settings):
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            made = [make_guest(language[:2] * 8) for _each in range(2)]
            assert len(f"{made[0]} 9999") <= names.MAX_LENGTH
            assert [guest.plain_name for guest in (*made, make_guest(""))] == [language[:2] * 8] * 2 + [""]
    assert mentions("Hello @Gus!", make_guest("Gus"))
    assert signed_in(sign_up("Gus")) == "Gus"


@pytest.mark.slow
def test_a_guest_with_no_name_gives_one_at_a_friends_table(ann):
    game = open_table(ann)
    page = follow(visit(None, "/").press("#play-now"), link(game)).press("#sit", name="Gus")
    assert (signed_in(page), get_user(page.client).players.count()) == ("Gus (guest)", 2)


def test_a_refused_seat_leaves_no_guest_behind(ann, bob):
    game = open_table(ann, seats=2)
    lobby.join(game, bob)
    with pytest.raises(Refused, match="no longer open"):
        guest_seats.sit_down(game, "Gus")
    assert not User.objects.filter(is_guest=True).exists()


def test_a_rated_table_leads_through_sign_up(ann):
    game, guest = open_table(ann, rated=True), make_guest()
    client_for(None).post(link(game), {"name": "Hal"})
    assert User.objects.filter(is_guest=True).get() == guest
    lobby.follow_link(game, guest)
    with pytest.raises(Refused, match="rated"):
        lobby.join(game, guest)
    page = visit(guest, link(game))
    sign_up("gus", follow(page, page.html.select_one("#sign-up")["href"])).press("#join button")
    assert fresh(game).player_for(guest)


def test_a_table_that_became_rated_after_a_guest_sat_down_starts_unrated(ann):
    sit(game := open_table(ann))
    Game.objects.update(rated=True)
    lobby.start(game, ann)
    assert not fresh(game).rated


def test_a_public_table_without_its_link_asks_for_an_account_and_leads_back(ann):
    game = open_table(ann)
    client = client_for(make_guest())
    back = {"Referer": f"http://testserver{game.get_absolute_url()}"}
    page = Page(client, client.post(f"{game.get_absolute_url()}join/", headers=back, follow=True))
    assert "Without the table’s link" in page.text(".note")
    assert game.players.count() == 1
    assert path(sign_up("gus", page)) == game.get_absolute_url()


@pytest.mark.slow
def test_only_their_tables_see_a_guest_who_cannot_report(duel, ann, bob):
    game, page = duel
    guest = seat(game, 1).user
    assert [visit(user, guest.get_absolute_url()).status for user in (None, bob, ann)] == [404, 404, 200]
    with pytest.raises(Refused, match="Nobody here"):
        lobby.invite(open_table(bob), bob, guest.username)
    talking.say(seat(game, 0), "Hello")
    page.client.post(f"{game.get_absolute_url()}chat/", {"report": game.messages.get().pk})
    assert not Report.objects.exists()
    skip_to(game)
    assert "Gus" not in visit(ann, ann.get_absolute_url()).text()


def test_a_guest_who_wrote_at_a_waiting_table_and_left_can_be_blocked(ann):
    sit(game := open_table(ann)).press("#say button", text="Boo").press("#decide button")
    page = visit(ann, game)
    follow(page, page.html.select_one("#chat-lines a")["href"]).press("#block button")
    assert (game.players.count(), ann.blocked.get().username) == (1, "Gus (guest)")


def test_a_guest_has_only_their_own_games_reviewed(ann, bob):
    game = start_game([ann, bob])
    answer = client_for(make_guest()).post(f"{game.get_absolute_url()}review/", {"seat": 0})
    assert answer.url.startswith("/accounts/signup/")


@pytest.mark.slow
def test_a_guest_joins_a_rematch_but_opens_no_table(duel, ann):
    game, page = duel
    for number in (0, 1):
        seats.vote_to_end(seat(game, number), vote=True)
    with pytest.raises(Refused, match="needs an account"):
        rematches.rematch(game, seat(game, 1).user)
    again = rematches.rematch(game, ann)
    follow(page, "/").press("[id^=invitation] button")
    assert fresh(again).is_running


def test_signing_up_keeps_the_account(duel):
    game, page = duel
    form = offer(page)
    assert form.values("[name=username]") == ["Gus"]
    assert "Another account has this" in sign_up("Gus", form, email="ann@example.org").text()
    assert path(sign_up("Gus", form)) == game.get_absolute_url()
    user = seat(game, 1).user
    assert (user.username, user.email, user.is_guest, user.guest_until) == (
        "Gus",
        "new@example.org",
        False,
        None,
    )
    assert signed_in(sign_in("new@example.org")) == "Gus"


@pytest.mark.slow
def test_a_guest_plays_on_until_the_address_is_confirmed_and_is_mailed_only_then(
    duel, with_smtp, mailoutbox, later
):
    def mail_at_next_turn():
        mailoutbox.clear()
        play_on(game, lambda game: seat(game, 0).waiting_since)
        play_on(game, lambda game: seat(game, 1).waiting_since)
        later(minutes=5)
        delivery.send_due()
        return [message.subject for message in mailoutbox if message.to == ["new@example.org"]]

    game, page = duel
    page = follow(page, game.get_absolute_url())
    assert "we tell you when it is your turn" in page.text("#guest-offer")
    waiting = sign_up("Gus", offer(page))
    confirmation = link_in(mailoutbox[0])
    assert "Open the link" in follow(page, waiting.html.select_one("#play-on")["href"]).text("#guest-offer")
    assert signed_in(sign_in("Gus")) == "Gus", "on another device"
    assert mail_at_next_turn() == []
    visit(None, confirmation).press("main .primary")
    assert signed_in(page) == "Gus"
    assert ["Your turn" in subject for subject in mail_at_next_turn()] == [True]


def test_only_its_owner_learns_that_an_address_is_taken(ann, with_smtp, mailoutbox):
    seen = []
    for name, address in (("gus", "ann@example.org"), ("gil", "nna@example.org")):
        page = sign_up(name, visit(make_guest(name), "/accounts/signup/"), email=address)
        seen.append(
            [each.text("main").replace(address, "").replace(name, "") for each in (page, follow(page, "/"))]
        )
    assert seen[0] == seen[1]
    assert "already exists" in mailoutbox[0].body.replace("\n", " ")
    assert EmailAddress.objects.get(email=ann.email).user == ann


def test_a_corrected_address_voids_the_first_link(with_smtp, mailoutbox):
    page = sign_up("gus", visit(guest := make_guest(), "/games/new/"))
    assert page.html.select_one("#play-on")["href"] == "/"
    page.press("#correct", email="Right@example.org")
    assert "expired" in follow(page, link_in(mailoutbox[0])).text()
    assert path(follow(page, link_in(mailoutbox[1])).press("main .primary")) == "/games/new/"
    assert User.objects.get(pk=guest.pk).email == "right@example.org"


@pytest.mark.slow
def test_staff_can_confirm_a_guests_address(boss, with_smtp):
    sign_up("gus", visit(guest := make_guest(), "/accounts/signup/"))
    row = EmailAddress.objects.get(user=guest)
    visit(boss, f"/admin/account/emailaddress/{row.pk}/change/").press("[name=_save]", verified="on")
    assert User.objects.member("gus").email == "new@example.org"


@pytest.mark.slow
def test_staff_can_ban_a_guest(boss):
    guest = make_guest()
    unticked = {"time_zone": "UTC", "bedtime": 23, "theme": "auto"}
    client_for(boss).post(f"/admin/accounts/user/{guest.pk}/change/", unticked)
    assert not User.objects.get(pk=guest.pk).is_active


def test_signing_in_takes_the_seats_along_and_a_wrong_password_loses_none(duel, bob):
    game, page = duel
    guest = seat(game, 1).user
    talking.say(seat(game, 1), "Hello")
    bots = lobby.create_against_bots(guest)
    form = follow(page, "/accounts/login/")
    assert signed_in(form.press("main .primary", login="bob", password="wrong")) == "Gus (guest)"
    assert signed_in(form.press("main .primary", login="bob", password=PASSWORD)) == "bob"
    assert (seat(game, 1).user, seat(game, 1).bot, game.messages.get().author) == (bob, "", bob)
    assert (fresh(bots).host, bob.tenures.count()) == (bob, 2)
    assert not User.objects.filter(pk=guest.pk).exists()


@pytest.mark.slow
def test_signing_in_gives_nobody_two_seats_at_a_table(duel, ann):
    game, page = duel
    follow(page, "/accounts/login/").press("main .primary", login="ann", password=PASSWORD)
    assert (ann.players.count(), seat(game, 1).absence) == (1, "resigned")


@pytest.mark.slow
def test_a_guest_who_resets_their_old_accounts_password_keeps_the_seat(duel, bob, mailoutbox):
    game, page = duel
    follow(page, "/accounts/password/reset/").press("main .primary", email=bob.email)
    form = follow(page, link_in(mailoutbox[0]))
    form.press("main .primary", password1="a new passphrase", password2="a new passphrase")
    assert (signed_in(page), seat(game, 1).user) == ("bob", bob)


def test_signing_out_asks_first_and_then_frees_the_table(duel):
    game, page = duel
    asked = follow(page, "/").press("#user-menu button")
    assert signed_in(asked) == "Gus (guest)"
    assert signed_in(asked.press("#for-good")) == ""
    assert (seat(game, 1).absence, seat(game, 1).user.is_active) == ("resigned", False)


def test_an_idle_guest_goes_with_their_bot_games_and_a_visit_puts_that_off(sweep, ann):
    idle, active = make_guest("idle"), make_guest("active")
    games = [lobby.create_against_bots(guest) for guest in (idle, active, idle)]
    seats.replace(seat(games[2], 1), ann)
    sweep(days=29, hours=23)
    visit(active, "/")
    assert User.objects.filter(is_guest=True).count() == 2
    sweep(days=2)
    assert list(User.objects.filter(is_guest=True)) == [active]
    assert list(Game.objects.order_by("pk")) == games[1:]


@pytest.mark.slow
def test_a_removed_guests_purchases_leave_the_plant_prices(ann):
    def sums():
        return set(PlantPrice.objects.values_list("card", "round", "sales", "paid", "wins"))

    skip_to(start_game([ann], ["easy"]))
    before = sums()
    skip_to(start_game([guest := make_guest()], ["easy", "easy"]))
    assert sums() != before
    guest_seats.remove(guest)
    assert sums() == before


@pytest.mark.slow
def test_a_guest_stays_while_others_play_on_and_goes_once_they_have_waited_as_long(duel, sweep):
    game, _page = duel
    sweep(days=40)
    assert seat(game, 1).user.is_guest
    play_on(game, lambda game: seat(game, 1).waiting_since)
    sweep(days=29)
    assert seat(game, 1).is_person
    sweep(days=2)
    assert (fresh(game).is_running, seat(game, 1).absence) == (True, "resigned")
    assert seat(game, 1).name.startswith("Former player")


@pytest.mark.slow
def test_the_guided_game_is_offered_until_one_is_finished(ann, bob):
    start_game([ann, bob])
    visit(ann, "/").press("#guided-offer button").press("#guide-off")
    guided = Game.objects.get(guided=True)
    home = visit(ann, "/").html
    assert home.select(f"#turn-{guided.code}")
    assert not home.select("#guided-offer")
    Game.objects.filter(guided=True).update(status=Game.Status.CANCELLED)
    assert visit(ann, "/").html.select("#guided-offer button")
    Game.objects.filter(guided=True).update(status=Game.Status.FINISHED)
    assert not visit(ann, "/").html.select("#guided-offer")
