"""Whose fault an unsent mail is, against a real SMTP server."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from games import health, tasks
from games.models import Heartbeat
from games.notifications import outbox
from games.notifications.models import Bounce, Notice
from games.sending import delivery
from tests.pages import visit
from tests.services import free_port
from tests.smtp import HANG_UP, ChoosyServer, write_certificate
from tests.tables import fresh, make_user, start_game

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")

LOGIN, TEST_PAGE = ("club", "Kohle & Öl"), "/admin/notifications/notice/test/"


@pytest.fixture
def serve(settings, tmp_path, monkeypatch):
    """Starts a server, and sets the site up for it."""
    with ExitStack() as servers:

        def start(encryption=None, login=None, **options):
            certificate = write_certificate(tmp_path / "server.pem")
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
            server = servers.enter_context(ChoosyServer(encryption, certificate, login, **options))
            settings.EMAIL_DELIVERY_BACKEND = "games.sending.smtp.SmtpBackend"
            settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
            settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = encryption == "starttls", encryption == "tls"
            settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = login or ("", "")
            return server

        yield start


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def runs(later, db):
    """Let hours pass in strides of the slowest retry, with a sweep and the mail after each."""

    def run(hours, stride=delivery.SLOWEST_RETRY):
        for _ in range(timedelta(hours=hours) // stride):
            later(to=timezone.now() + stride)
            Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
            tasks.sweep()
            delivery.send_due()

    return run


@pytest.fixture
def lone(later, ann, bob):
    """A game that waits for ann, whose mail is the only mail on the site."""
    game = start_game([ann, bob], turn_time=timedelta(hours=1))
    bob.notices.all().delete()
    return game


@pytest.fixture
def staff(db):
    return make_user("boss", is_staff=True, is_superuser=True)


def write_to(*addresses):
    outbox.queue_letter(*({"to": [address], "subject": "Hello", "body": "Hello"} for address in addresses))


def timed_out(game):
    return fresh(game).move_count > 0


def is_told(user):
    return f"Mail to {user.email} is being refused" in visit(user, "/").text()


def try_it(staff, **entered):
    return visit(staff, TEST_PAGE).press(".deed.main", **entered).text("#outcome")


def assert_the_site_is_blamed(game, user, words):
    finding = health.mail()
    assert (finding.ok, timed_out(game), outbox.is_unreachable(user)) == (False, False, False)
    assert words in finding.message
    assert "@" not in finding.message


@pytest.mark.parametrize(
    ("encryption", "login", "without"),
    [
        ("starttls", ("club", "plain"), ()),
        ("tls", ("club", "plain"), ()),
        ("starttls", LOGIN, ["LOGIN"]),
        ("tls", LOGIN, ["PLAIN"]),
    ],
)
def test_mail_goes_out_over_tls_with_a_login_in_any_letters(serve, sent, lone, encryption, login, without):
    server = serve(encryption, login, without=without)
    sent()
    assert len(server.to("ann", "Your turn")) == 1


@pytest.mark.parametrize(
    ("encryption", "wrong", "words"),
    [
        ("starttls", {"EMAIL_HOST_PASSWORD": "falsch ü"}, "not signed in"),
        ("tls", {"EMAIL_HOST_PASSWORD": "wrong"}, "not signed in"),
        ("tls", {"EMAIL_HOST_USER": ""}, "not signed in"),
        ("starttls", {"EMAIL_USE_TLS": False, "EMAIL_HOST_USER": ""}, "encryption"),
        (None, {"EMAIL_USE_TLS": True}, "encryption"),
        (None, {"EMAIL_USE_SSL": True}, "encryption"),
        (None, {"DEFAULT_FROM_EMAIL": "Club, Ltd <games@example.org"}, "POWERGRID_MAIL_FROM"),
    ],
)
def test_a_wrong_setting_is_the_sites_fault(serve, runs, lone, ann, settings, encryption, wrong, words):
    serve(encryption, LOGIN)
    for name, value in wrong.items():
        setattr(settings, name, value)
    runs(hours=2)
    assert_the_site_is_blamed(lone, ann, words)


@pytest.mark.parametrize("encryption", ["starttls", "tls"])
def test_an_untrusted_certificate_is_the_sites_fault(serve, runs, lone, ann, tmp_path, encryption):
    serve(encryption)
    write_certificate(tmp_path / "server.pem")  # the site trusts this one, and the server has the old
    runs(hours=2)
    assert_the_site_is_blamed(lone, ann, "certificate is not trusted")


@pytest.mark.parametrize(
    ("stage", "answer", "words"),
    [
        ("greeting", "421 Too busy", "at the moment"),
        ("greeting", "554 No service", "turns the site away"),
        ("MAIL", "451 4.3.0 Try later", "at the moment"),
        ("MAIL", "550 5.1.1 No such user", "POWERGRID_MAIL_FROM"),
        ("MAIL", "552 Size exceeded", "too large"),
        ("RCPT", "421 Closing", "at the moment"),
        ("RCPT", "451 Local error", "at the moment"),
        ("RCPT", "452 4.3.1 Out of storage", "at the moment"),
        ("RCPT", "452 4.2.2 Over quota", "mailbox is full"),
        ("RCPT", "552 Over quota", "at the moment"),
        ("RCPT", "554 Relay denied", "will not pass on"),
        ("RCPT", "554 5.7.1 <ann@example.org>: Relay access denied", "will not pass on"),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown", "POWERGRID_MAIL_FROM"),
        ("RCPT", "550 No", "whose fault"),
        ("RCPT", HANG_UP, "broke off"),
        ("DATA", "421 4.4.2 Closing", "at the moment"),
        ("DATA", "451 Local error", "at the moment"),
        ("DATA", "552 5.3.4 Too big", "too large"),
        ("DATA", "554 Failed", "whose fault"),
    ],
)
def test_a_refusal_that_may_pass_fails_health_and_holds_the_timeout_until_the_warning_is_sent(
    server, runs, lone, ann, stage, answer, words
):
    server.refuse(stage, answer)
    runs(hours=2)
    assert_the_site_is_blamed(lone, ann, words)
    server.refusals.clear()
    runs(hours=0.5)
    assert (len(server.to("ann", "almost up")), health.mail().ok, timed_out(lone)) == (1, True, False)
    assert not Bounce.objects.exists()


@pytest.mark.parametrize(
    ("stage", "answer"),
    [
        ("RCPT", "550 5.1.1 User unknown in relay recipient table"),
        ("RCPT", "550 No such user here"),
        ("DATA", "550 5.2.1 Disabled"),
    ],
)
def test_a_dead_address_holds_nothing_up_and_its_owner_is_told(server, runs, lone, ann, bob, stage, answer):
    server.refuse(stage, answer, ann)
    runs(hours=0.5)
    assert (health.mail().ok, is_told(ann), is_told(bob)) == (True, True, False)
    runs(hours=1.5)
    assert timed_out(lone)
    assert {notice.attempts for notice in ann.notices.filter(due_at=None)} == {1}


@pytest.mark.parametrize(("stage", "answer"), [("DATA", "554 Failed"), ("RCPT", "550 5.7.1 <relay@a.b> No")])
def test_an_unclear_refusal_is_the_addresss_once_other_mail_gets_through(
    server, runs, lone, ann, bob, stage, answer
):
    server.refuse(stage, answer, ann)
    runs(hours=2)
    write_to(bob.email)
    runs(hours=2)
    assert (timed_out(lone), health.mail().ok, is_told(ann)) == (True, True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "answer", "other_mail", "healthy"),
    [
        ("DATA", "554 Failed", False, False),
        ("RCPT", "451 Local error", False, False),
        ("RCPT", "552 5.2.2 Over quota", False, True),
        ("RCPT", "450 Later", True, True),
        ("RCPT", "554 Relay denied", True, True),
    ],
)
def test_one_address_holds_a_clock_for_a_day_at_most(
    server, runs, lone, ann, bob, stage, answer, other_mail, healthy
):
    server.refuse(stage, answer, ann)
    runs(hours=0.5)
    if other_mail:
        write_to(bob.email)
    runs(hours=22, stride=timedelta(hours=2))
    runs(hours=1.5)
    assert (timed_out(lone), health.mail().ok) == (False, False)
    runs(hours=1.5)
    assert (timed_out(lone), health.mail().ok, is_told(ann)) == (True, healthy, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "answer", "players"),
    [("RCPT", "554 Relay denied", 1), ("DATA", "554 Failed", 2), ("RCPT", "550 5.1.1 Unknown", 3)],
)
def test_the_sites_fault_holds_clocks_for_as_long_as_it_lasts(
    server, runs, users, ann, stage, answer, players
):
    game = start_game(users[:3], turn_time=timedelta(hours=1))
    Notice.objects.exclude(user__in=users[:players]).delete()
    server.refuse(stage, answer)
    runs(hours=30, stride=timedelta(hours=2))
    assert_the_site_is_blamed(game, ann, "")


def test_old_refusals_do_not_count_against_an_address(server, runs, later, ann, bob):
    server.refuse("RCPT", "451 Later", ann)
    write_to(ann.email, bob.email)
    runs(hours=0.5)
    Notice.objects.all().delete()
    later(days=9)
    server.refuse("DATA", "554 Failed")
    server.refuse("RCPT", None, ann)
    write_to(ann.email)
    runs(hours=1)
    assert (outbox.is_unreachable(ann), health.mail().ok) == (False, False)


def test_mistyped_addresses_on_a_roster_leave_the_site_healthy(server, runs):
    server.refuse("RCPT", "450 4.1.2 Domain not found")
    write_to("a@example.ogr", "b@example.ogr", "c@example.ogr", "not an@address@at all")
    runs(hours=1)
    assert (health.mail().ok, Notice.objects.filter(due_at=None).count()) == (True, 1)


@pytest.mark.parametrize("cure", ["another address", "a mail that gets through"])
def test_the_notice_of_a_dead_address_goes_with_its_cause(server, runs, lone, ann, cure):
    server.refuse("RCPT", "550 5.1.1 Unknown", ann)
    runs(hours=0.5)
    assert visit(ann, "/").text("#unreachable")
    if cure == "another address":
        ann.email = "ann@example.net"
        ann.save()
    else:
        server.refusals.clear()
        write_to(ann.email.upper())
        runs(hours=0.5)
    assert not visit(ann, "/").text("#unreachable")


def test_a_refused_address_is_forgotten_with_its_account(server, runs, outsider):
    server.refuse("RCPT", "550 5.1.1 Unknown \0")
    write_to(outsider.email)
    runs(hours=0.5)
    assert Bounce.objects.get().answer == "550 5.1.1 Unknown"
    outsider.delete()
    assert not Bounce.objects.exists()


def test_the_test_mail_gives_the_answer_in_plain_words_and_frees_waiting_mail(serve, sent, lone, staff):
    server = serve("starttls", LOGIN)
    server.refuse("RCPT", "554 5.7.1 <b>Relay</b> denied")
    sent()
    outcome = try_it(staff)
    assert "will not pass on" in outcome
    assert "554 5.7.1 <b>Relay</b> denied" in outcome
    page = visit(staff, TEST_PAGE).text()
    assert ("ann@example.org" in page, LOGIN[1] in page) == (True, False)
    assert "will not pass on" in visit(staff, "/admin/notifications/notice/").text()
    server.refusals.clear()
    assert "took the mail" in try_it(staff)
    sent(minutes=0)
    assert [message["To"] for message in server.messages] == [staff.email, "ann@example.org"]


def test_the_test_mail_says_when_nothing_listens_or_no_server_is_set(server, staff, settings, tmp_path):
    settings.EMAIL_PORT = free_port()
    assert "does not answer" in try_it(staff)
    settings.EMAIL_DELIVERY_BACKEND, settings.EMAIL_FILE_PATH = "games.sending.files.FileBackend", tmp_path
    assert "written to a file" in try_it(staff)
    assert try_it(staff, to="nobody") == ""
    settings.EMAIL_FILE_PATH = tmp_path / "missing" / "mail"
    assert "data folder" in try_it(staff)


def test_staff_who_may_only_look_send_no_test_mail(db):
    viewer = make_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_notice"))
    assert visit(viewer, TEST_PAGE).status == 403
