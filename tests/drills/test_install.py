"""Install into an empty environment outside the checkout, and play there. It needs a package index."""

import re
import shutil
import subprocess
import sys

import pytest

from powergrid.config import translations
from tests.needs import ROOT
from tests.servers import program, until
from tests.sites import Site
from tests.tables import PASSWORD
from tests.web import Table, fetch, plays

pytestmark = pytest.mark.slow


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*arguments, cwd):
    run(sys.executable, "-m", "uv", *arguments, cwd=cwd)


@pytest.fixture
def source(tmp_path):
    """A repository of its own, with the files as they are now."""
    git, folder = program("git"), tmp_path / "source"
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run(git, *command, cwd=folder)
    return folder


def from_a_wheel(source):
    uv("build", cwd=source)  # by way of the source archive
    return next(source.glob("dist/*.whl"))


def from_git(source):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(("origin", "moves"), [(from_a_wheel, None), (from_git, 10)])
def test_an_installed_site_plays_a_game(tmp_path, source, origin, moves):
    locked = re.findall(r"(?m)^\S+==[^\\\n]+", (ROOT / "requirements" / "site.txt").read_text())
    (tmp_path / "versions.txt").write_text("\n".join(locked))
    uv("venv", "--python", sys.executable, "venv", cwd=tmp_path)
    uv("pip", "install", "--python", "venv", "--constraint", "versions.txt", origin(source), cwd=tmp_path)
    shutil.rmtree(source)

    site = Site(tmp_path, XDG_DATA_HOME=str(tmp_path / "share"))
    site.program, site.cwd = tmp_path / "venv" / "bin" / "powergrid", tmp_path
    for name in ("POWERGRID_DATA", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        site.environment.pop(name, None)
    with site:
        assert f"data in {tmp_path / 'share' / 'powergrid'}" in site.log
        session = sign_up(site)
        path = fetch(site, session, "/games/practice/", {}).headers["Location"]
        has_its_files(site, fetch(site, session, path).text)
        speaks_every_language(site)
        play(site, session, path, moves)


def sign_up(site):
    account = {"username": "ann", "email": "ann@example.org", "password1": PASSWORD}
    cookies = fetch(site, "", "/accounts/signup/", account).headers.get_all("Set-Cookie")
    return re.search(r"sessionid=(\w+)", " ".join(cookies))[1]


def has_its_files(site, page):
    files = set(re.findall(r'"(/static/[^"#]+)', page))
    assert {"css", "js", "svg"} <= {file.rpartition(".")[2] for file in files}
    for file in files:
        response = fetch(site, "", file, **{"Accept-Encoding": "gzip"})
        assert (response.status, "immutable" in response.headers["Cache-Control"]) == (200, True)
        assert response.headers["Content-Encoding"] == "gzip" or not file.endswith(".css")
    styles = "".join(fetch(site, "", file).text for file in files if file.endswith(".css"))
    assert "@import" not in styles and re.search(r"latin-400\.\w{12}\.woff2", styles)


def speaks_every_language(site):
    """The front page's heading is our own text, so Django's catalogs cannot stand in for ours."""
    shipped = {catalog.parts[-3].lower().replace("_", "-") for catalog in translations.catalogs()}
    pages = [fetch(site, "", "/", **{"Accept-Language": language}).text for language in {"en", *shipped}]
    assert len({re.search(r"(?s)<h1.*?</h1>", page)[0] for page in pages}) == len(pages)


def play(site, session, path, moves):
    """Without `moves`, to the end, which the bots bring about."""

    def my_turn_or_the_end():
        table = Table(fetch(site, session, path).text)
        return table if table.is_my_turn or table.is_over else None

    while not (table := until(my_turn_or_the_end, "the bots")).is_over:
        if moves and table.moves >= moves:
            return
        while table.is_my_turn:
            post, before = table.next_post(), table.moves
            table = Table(fetch(site, session, f"{path}move/", post, **{"HX-Request": "true"}).text)
            assert table.moves > before or not plays(post)
    assert fetch(site, session, f"{path}result/").status == 200
