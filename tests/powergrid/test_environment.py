import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from powergrid.config import environment, servers
from tests.needs import ROOT
from tests.pages import visit


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://games.example.org", "https://games.example.org"),
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://192.168.1.20:8000/", "http://192.168.1.20:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("http://brücke.example", "http://xn--brcke-lva.example"),
    ],
)
def test_the_site_address_is_spelt_as_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("POWERGRID_URL", given)
    assert environment.site_url() == origin


@pytest.mark.parametrize(
    "given", ["games.example.org", "http://", "http://a/b", "http://a:port", "ftp://a", "http://a..b"]
)
def test_a_wrong_site_address_is_named(monkeypatch, given):
    monkeypatch.setenv("POWERGRID_URL", given)
    with pytest.raises(ImproperlyConfigured, match="POWERGRID_URL must be"):
        environment.site_url()


def test_a_wrong_address_does_not_show_its_password(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "imap://user:hunter2@host")
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as caught:
        servers.smtp()
    assert "hunter2" not in str(caught.value)


def test_a_data_folder_that_is_a_file_is_named(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("POWERGRID_DATA", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="POWERGRID_DATA"):
        environment.data_folder(tmp_path)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_another_host_name_is_told_what_to_set(client):
    response = client.get("/", headers={"Host": "elsewhere.test"})
    assert response.status_code == 400
    assert b"POWERGRID_URL" in response.content


def test_pages_have_a_strict_content_security_policy(db):
    policy = visit(None, "/").response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_an_oversized_form_is_refused(client, db):
    response = client.post("/accounts/login/", {"login": "x" * 300_000})
    assert response.status_code == 400
    assert b"larger than any form" in response.content


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("REDIS_URL", "redis://host/first", servers.redis_url),
        ("REDIS_URL", "localhost:6379", servers.redis_url),
        ("POWERGRID_PROXIES", "nginx", environment.proxies),
        ("POWERGRID_MAIL_FROM", "The club", lambda: environment.sender("", "")),
        ("POWERGRID_LOG_LEVEL", "loud", lambda: environment.choice("POWERGRID_LOG_LEVEL", "INFO")),
        ("POWERGRID_NAME", "Two\nlines", lambda: environment.line("POWERGRID_NAME", "", 40)),
        ("POWERGRID_CONTACT", "The club", lambda: environment.address("POWERGRID_CONTACT")),
        ("POWERGRID_SECRETKEY", "x", environment.check_spelling),
        ("POWERGRID_EMAIL_URL", "smtp://host", environment.check_spelling),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()


def test_swapped_letters_in_a_short_name_are_a_misspelling(monkeypatch):
    monkeypatch.delenv("POWERGRID_NAME", raising=False)
    monkeypatch.setenv("POWERGRID_NAEM", "Watt Club")
    with pytest.raises(ImproperlyConfigured, match="Did you mean POWERGRID_NAME"):
        environment.check_spelling()


def test_a_platforms_own_variables_are_no_misspellings(monkeypatch):
    monkeypatch.setenv("POWERGRID_SERVICE_HOST", "10.0.0.1")
    monkeypatch.setenv("POWERGRID_PORT", "tcp://10.0.0.1:80")
    assert environment.check_spelling() is None


def test_the_docs_list_every_setting_and_no_other():
    source = "".join(path.read_text() for path in (ROOT / "powergrid").rglob("*.py"))
    documented = re.findall(r"(?m)^\| `([A-Z_]+)` \|", (ROOT / "docs" / "hosting.md").read_text())
    assert set(documented) == set(environment.NAMES) >= set(re.findall(r'"(POWERGRID_[A-Z]\w+)"', source))
