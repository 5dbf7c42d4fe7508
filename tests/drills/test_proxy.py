"""The site behind the example's nginx, over HTTPS."""

import http.client
import re
import socket
import ssl
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests.drills.visitors import set_up
from tests.needs import ROOT
from tests.servers import WAIT_SECONDS, free_port, listens, program, until
from tests.sites import Site
from tests.web import Table, fetch, headers_for

pytestmark = pytest.mark.slow
HOST = "games.example.org"  # only ever sent as a name: every connection is to loopback


@pytest.fixture
def behind_nginx(tmp_path):
    nginx, port = program("nginx", elsewhere=Path("/usr/sbin").glob("nginx")), free_port()
    site = Site(tmp_path, POWERGRID_URL=f"https://{HOST}", POWERGRID_LOG_LEVEL="info")
    certificate = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
    )
    openssl = [program("openssl"), *certificate.split(), "-subj", f"/CN={HOST}"]
    subprocess.run(openssl, cwd=tmp_path, capture_output=True, check=True)
    example = (ROOT / "deploy" / "nginx.conf").read_text()
    for theirs, ours in {
        r"listen 80;": f"listen 127.0.0.1:{free_port()};",
        r"listen 443": f"listen 127.0.0.1:{port}",
        r":8001": f":{site.port}",
        r":8002": f":{free_port()}",  # a web process that is down
        r"/var/log/nginx": str(tmp_path),
        r"/etc/letsencrypt/live/[^/]+": str(tmp_path),
    }.items():
        example, count = re.subn(theirs, ours, example)
        assert count
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {example} }}"
    )
    with site, subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            until(lambda: listens(port), "nginx")
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            yield site, trust, port
        finally:
            proxy.kill()


def test_a_game_is_played_through_the_proxy(behind_nginx):
    site, trust, port = behind_nginx
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING")
    game = site.call(set_up, 2)
    path, session, origin = game["path"], game["sessions"]["ann"], f"https://{HOST}"
    headers = headers_for(site, session) | {"Origin": origin, "X-Forwarded-For": "192.0.2.66"}

    def line():
        return socket.create_connection(("127.0.0.1", port), WAIT_SECONDS, ("127.0.0.7", 0))

    def ask(method, address, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            connection.sock = trust.wrap_socket(line(), server_hostname=HOST)
            connection.request(method, address, body, headers)
            response = connection.getresponse()
            return response, response.read().decode()

    address = f"wss://{HOST}{path.replace('games', 'live')}"
    with connect(address, sock=line(), ssl=trust, origin=origin, proxy=None) as live:
        assert ask("POST", f"{path}move/", "decision=0&plant=3&play=plant+3")[0].status == 302
        assert re.fullmatch(r"changed \d+", live.recv(WAIT_SECONDS))
    response, page = ask("GET", f"{path}?maximum=44")
    assert Table(page).moves == 1
    assert "max-age=" in response.headers["Strict-Transport-Security"]
    assert "Secure" in response.headers["Set-Cookie"]
    assert ask("GET", "/healthz")[0].status == 200
    response, page = ask("POST", "/history/upload/", "x" * 4_000_000)
    assert (response.status, "more than 3 MB" in page) == (413, True)

    assert re.search(rf"127\.0\.0\.7.*GET {path}\?…", site.log)
    assert not re.search(r"192\.0\.2\.66|maximum", site.log)
    assert fetch(site, "", "/", **{"X-Forwarded-Proto": "http"}).headers["Location"] == f"{origin}/"
    assert fetch(site, "", "/").status == 200  # from a proxy that does not say
