"""Every route, in every role: who gets in, who changes anything, what they see, and that text stays text."""

import re
from contextlib import contextmanager
from datetime import timedelta
from html import unescape

import pytest
from django.core import mail
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from accounts.models import User
from games.actions import talking, timeouts
from games.leagues import closing, rulings
from games.models import Heartbeat
from games.notifications import outbox
from games.notifications.models import Notice
from games.sending import delivery
from tests.pages import client_for
from tests.security import world as worlds
from tests.security.rules import CLOSED_TO_SEATED_GUESTS, OWNER, RULES, SEATED, STAFF, THIS_LEAGUE, UNNAMED
from tests.security.world import HOOK_KEY, HOOK_SECRET, ROLES, ROSTER_ADDRESS, TEXTS, marked
from tests.tables import seat

SECRETS = {
    **dict.fromkeys(map(marked, ("game", "table", "ended", "second game", "chat")), SEATED | STAFF),
    marked("note"): OWNER,
    marked("roster name"): THIS_LEAGUE,
    ROSTER_ADDRESS: THIS_LEAGUE,
    HOOK_SECRET: frozenset(),
    HOOK_KEY: OWNER,
    "owner@example.org": OWNER | STAFF,
}
LIVE_MARKUP = re.compile(r"""<xss|"xss|xss'|&amp;(lt|quot)""")  # or escaped twice
WRITE = re.compile(r'(INSERT( OR IGNORE)? INTO|UPDATE|DELETE FROM) "(?!django_session|cache)')


def routes(patterns=None, space=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else space)
        else:
            yield space + (each.name or str(each.pattern))


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert set(routes()) == {*RULES, *(f"admin:{pattern}" for pattern in UNNAMED)}


@pytest.fixture
def world(db):
    return worlds.build()


@contextmanager
def undone():
    """Yields a list of the statements that changed rows."""
    writes = []

    def note(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if WRITE.match(sql) and (sql.startswith("INSERT") or context["cursor"].rowcount):
            writes.append(sql)
        return result

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)


def is_refusal(response, route):
    turned_away = (
        ("/accounts/login/", "/admin/login/") if route not in ("admin:login", "admin:logout") else ()
    )
    target = response.get("Location", "")
    lost = target == "/admin/" and route.endswith(("_change", "_history", "_delete"))
    lost = lost or target.startswith("/accounts/signup/")
    return response.status_code in (303, 403, 404, 405, 410) or target.startswith(turned_away) or lost


class Walk:
    def __init__(self, world):
        self.world, self.faults, self.seen = world, [], set()
        self.sessions = {role: client_for(getattr(world, role)).cookies.get("sessionid") for role in ROLES}
        self.client = Client()

    def ask(self, role, method, address, form):
        self.client.cookies.clear()
        if session := self.sessions[role]:
            self.client.cookies["sessionid"] = session.value
        with undone() as writes:
            response = getattr(self.client, method)(address, form)
        self.read(role, address, response)
        return response, writes

    def read(self, role, address, response):
        text = response.getvalue().decode()
        plain = unescape(text).replace('\\"', '"')
        self.faults += [
            f"{role} sees {secret} at {address}"
            for secret, knowers in SECRETS.items()
            if role not in knowers and secret in plain
        ]
        if "html" in response.get("Content-Type", ""):
            self.seen |= {each for each in TEXTS if marked(each) in plain}
            if found := LIVE_MARKUP.search(text):
                self.faults.append(
                    f"Markup at {address}: {text[max(found.start() - 80, 0) : found.end() + 20]}"
                )

    def visit(self, route, rule, arguments):
        Heartbeat.objects.update(at=timezone.now())  # or a long walk would look like an outage
        address, admitted, changed = reverse(route, args=arguments), set(), set()
        form = rule.form(self.world) if callable(rule.form) else rule.form
        for role in ROLES:
            (page, read_writes), (answer, writes) = (
                self.ask(role, "get", address, None),
                self.ask(role, "post", address, form),
            )
            if not (is_refusal(page, route) and is_refusal(answer, route)):
                admitted.add(role)
            if writes or (read_writes and role not in admitted):
                changed.add(role)
        if admitted != rule.admits:
            self.faults.append(f"{route} at {address} admits {sorted(admitted)}")
        if not changed <= admitted or rule.changes not in (None, changed):
            self.faults.append(f"{route} at {address} lets these change rows: {sorted(changed)}")


@pytest.mark.slow
def test_each_route_admits_only_its_own_and_shows_markup_as_text(world):
    walk = Walk(world)
    for route, rule in RULES.items():
        for arguments in rule.places(world):
            walk.visit(route, rule, arguments)
    # What only its address opens, and the admin's two patterns without a name.
    for address in (
        reverse("invitation", args=[world.table.invitation_token]),
        reverse("league_invitation", args=[world.invited.token]),
        f"{world.imported.get_absolute_url()}replay/?at=5",
    ):
        page = Client().get(address)
        assert page.status_code == 200
        walk.read("owner", address, page)
    for address in (f"/admin/games/game/{world.game.pk}/", "/admin/games/game"):
        for role in ("visitor", "stranger", "rival"):
            assert walk.ask(role, "get", address, None)[0]["Location"].startswith("/admin/login/")
    assert not walk.faults, "\n".join(walk.faults)
    assert walk.seen == set(TEXTS)


@pytest.mark.slow
def test_a_seat_lets_a_guest_play_and_reach_nobody_beyond_the_table(world):
    User.objects.filter(pk=world.rival.pk).update(is_guest=True, guest_until=timezone.now() + timedelta(90))
    walk, closed = Walk(world), set()
    for route, rule in RULES.items():
        for arguments in rule.places(world) if "rival" in rule.admits else ():
            address = reverse(route, args=arguments)
            form = rule.form(world) if callable(rule.form) else rule.form
            page, _writes = walk.ask("rival", "get", address, None)
            answer, writes = walk.ask("rival", "post", address, form)
            if is_refusal(page, route) and is_refusal(answer, route):
                closed.add(route)
                assert not writes, route
    assert closed == CLOSED_TO_SEATED_GUESTS
    assert not walk.faults


@pytest.mark.slow
def test_markup_stays_text_in_every_kind_of_mail(world, later):
    def send():
        later(minutes=5)
        delivery.send_due()

    User.objects.filter(pk=world.rival.pk).update(folded_name="rival")  # a mention ends at a quotation mark
    talking.say(seat(world.game, 0), f"@rival {marked('chat')}")
    outbox.queue(Notice.Kind.RESULT, world.owner, world.ended)
    outbox.queue(Notice.Kind.RESULT, world.rival, world.ended)
    Client().post("/accounts/password/reset/", {"email": world.owner.email})
    send()
    for _stage in range(4):
        later(to=seat(world.game, 0).alarm_at)
        timeouts.ring(world.game.pk, 0)
        send()
    rulings.void(world.fixture, rulings.Grounds(world.owner, marked("reason")))
    closing.close(world.season)
    send()

    pages = [content for message in mail.outbox for content, _ in getattr(message, "alternatives", ())]
    plain = "\n".join(f"{message.subject}\n{message.body}" for message in mail.outbox)
    assert [page for page in pages if LIVE_MARKUP.search(page)] == []
    assert not re.search(r"&(lt|quot|#x27);", plain)
    mailed = {*TEXTS} - {"alias", "note", "mail error", "about", "roster name"}
    assert {each for each in TEXTS if marked(each) in plain} >= mailed
    assert {each for each in TEXTS if marked(each) in unescape("".join(pages))} >= mailed
    kinds = (
        "Your turn",
        "Reminder",
        "almost up",
        "ran out of time",
        "invites you",
        "mentioned you",
        "win",
        "/reset/",
    )
    assert [words for words in kinds if words not in plain] == []
