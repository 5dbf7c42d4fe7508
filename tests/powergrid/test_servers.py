"""Addresses of servers, as the libraries that connect to them will read them."""

import ssl
import sys

import kombu
import pytest
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

from powergrid.config import servers

AS_TYPED = [
    "a/b",
    "12/b",
    "/b",
    "a#b",
    "12#b",
    "a?b",
    "12?b",
    "a@b/c",
    "a:b",
    "[a];+ b",
    "1%",
    "5%ab",
    "5%10",
]
ENCODED = {"a%2Fb%23%3F%25%40": "a/b#?%@", "gr%C3%BCn": "grün", "a%2Fb%": "a/b%"}


@pytest.mark.parametrize(("typed", "password"), [*zip(AS_TYPED, AS_TYPED, strict=True), *ENCODED.items()])
def test_a_password_is_read_as_typed_or_percent_encoded(monkeypatch, tmp_path, capsys, typed, password):
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://me@club.test:{typed}@host:587")
    monkeypatch.setenv("DATABASE_URL", f"postgresql://me:{typed}@host/club?sslmode=require")
    monkeypatch.setenv("REDIS_URL", f"redis://:{typed}@host/2")
    mail, database, redis = servers.smtp(), servers.database(tmp_path), servers.redis_url()
    assert [mail[f"EMAIL_{key}"] for key in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT", "USE_TLS")] == [
        "me@club.test",
        password,
        "host",
        587,
        True,
    ]
    assert [database[key] for key in ("USER", "PASSWORD", "HOST", "NAME")] == ["me", password, "host", "club"]
    assert parse_url(redis) == {"password": password, "host": "host", "db": 2}
    assert kombu.Connection(redis).password == password
    assert not capsys.readouterr().err


def test_an_escape_that_was_hardly_meant_gets_advice(monkeypatch, capsys):
    monkeypatch.setenv("EMAIL_URL", "smtp://me:top%41@host")
    assert servers.smtp()["EMAIL_HOST_PASSWORD"] == "topA"
    assert "write %25" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("address", "host", "name"),
    [
        ("postgresql:///club", "", "club"),
        ("postgres://[::1]:5432/club", "::1", "club"),
        ("postgresql://host:5432/club?user=me@corp", "host", "club"),
        ("postgresql://me:secret@host/club@home", "host", "club@home"),
        ("postgresql://me:secret@//run/postgresql/club", "/run/postgresql", "club"),
        ("postgresql://host?dbname=club", "host", "club"),
        ("postgresql://?service=club", "", ""),
    ],
)
def test_a_database_is_found_however_it_is_named(monkeypatch, tmp_path, address, host, name):
    monkeypatch.setenv("DATABASE_URL", address)
    database = servers.database(tmp_path)
    assert (database["HOST"], database["NAME"]) == (host, name)


@pytest.mark.parametrize(
    ("name", "address", "words"),
    [
        ("DATABASE_URL", "postgresql://me:hunter2@host", "database's name"),
        ("DATABASE_URL", "postgresql://me:hunter2@host:5432/", "database's name"),
        ("DATABASE_URL", "mysql://me:hunter2@host/club", "begins with postgres://"),
        ("EMAIL_URL", "smtp://me:hunter2@", "name the mail server"),
        ("EMAIL_URL", "smtp://me:hunter2", "such as"),
        ("EMAIL_URL", "me:hunter2@host", "begins with smtp://"),
        ("REDIS_URL", "redis://host/0?socket_timeout=5", "option socket_timeout"),
        ("REDIS_URL", "redis://host?db=2", "option db"),
        ("REDIS_URL", "redis://host?password=hunter2", "option password"),
        ("REDIS_URL", "redis://host?ssl_cert_reqs=none", "rediss://"),
        ("REDIS_URL", "rediss://host?ssl_cert_reqs=maybe", "one of required"),
        ("REDIS_URL", "rediss://host?ssl_ca_certs=/no/such.pem", "does not exist"),
    ],
)
def test_a_wrong_address_gets_advice_without_its_password(monkeypatch, tmp_path, name, address, words):
    monkeypatch.setenv(name, address)
    with pytest.raises(ImproperlyConfigured, match=f"{name}.*{words}") as caught:
        servers.database(tmp_path), servers.smtp(), servers.redis_url()
    assert "hunter2" not in str(caught.value)


def test_a_missing_client_library_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///club")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(ImproperlyConfigured, match="libpq"):
        servers.database(tmp_path)


@pytest.mark.parametrize(("query", "word"), [("", "required"), ("?ssl_cert_reqs=CERT_NONE", "none")])
def test_tasks_and_live_updates_check_a_certificate_alike(monkeypatch, query, word):
    monkeypatch.setenv("REDIS_URL", f"rediss://host/0{query}")
    assert parse_url(servers.redis_url())["ssl_cert_reqs"] == word
    assert kombu.Connection(servers.redis_url()).ssl == {
        "ssl_cert_reqs": getattr(ssl, f"CERT_{word.upper()}")
    }
