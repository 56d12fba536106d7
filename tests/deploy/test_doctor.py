"""`stoneage doctor --url` through real proxies, set up well and badly."""

import json
import re
import shutil
from contextlib import ExitStack, closing

import pytest
import trustme

from stoneage.doctor.live import check_event_stream
from stoneage.doctor.remote import Fault, Remote
from stoneage.doctor.trial_game import TrialGame
from tests.deploy.plain import HOST, ROOT, Machine, free_port, get
from tests.support.platforms import add_key
from tests.support.prerequisites import missing
from tests.support.processes import Server
from tests.support.tools import tool
from tests.support.waiting import PATIENCE_SECONDS, until

# So that what operators are told to write is what is tested.
DOCUMENTED = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
PASS = "proxy_pass http://127.0.0.1:8000"
SITES = {
    "documented": DOCUMENTED,
    "default": f"location /stoneage/ {{ {PASS}; }}",
    "untrusted": f"proxy_bind 127.0.0.2; {DOCUMENTED}",
    "another prefix": DOCUMENTED.replace("/stoneage/", "/play/").replace(PASS, f"{PASS}/"),
    "buffering": f"proxy_ignore_headers X-Accel-Buffering; gzip on; gzip_types *; {DOCUMENTED}",
    "no gateway": "return 502;",
    "another program": "default_type text/html; return 200 '<p>Welcome</p>';",
}


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """The address of each site. All are in front of one server, which takes an API key."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or missing("nginx")
    folder = tmp_path_factory.mktemp("proxies")
    ports = {name: free_port() for name in (*SITES, "caddy")}
    urls = {name: f"http://{HOST}:{port}/stoneage" for name, port in ports.items()}
    urls["caddy"] = urls["caddy"].replace("http", "https")
    settings = {"path_prefix": "stoneage/", "trusted_proxies": "localhost", "keys_only": "yes"}
    server = Server(folder, env={**settings, "public_url": urls["documented"]}).start()
    with ExitStack() as stack:
        stack.callback(server.stop)
        machine = stack.enter_context(Machine(folder))
        sites = [f"server {{ listen {HOST}:{ports[name]}; {SITES[name]} }}" for name in SITES]
        scratch = [
            f"{kind}_temp_path {kind};"
            for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        ]
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            + "\n".join(["http {", "access_log off;", *scratch, *sites, "}"]).replace(
                ":8000", f":{server.port}"
            )
        )
        machine.run("nginx", [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "ca.pem")
        authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
        (folder / "Caddyfile").write_text(
            f"{{\nadmin off\nauto_https off\n}}\nhttps://:{ports['caddy']} {{\nbind {HOST}\n"
            f"tls site.pem site.pem\nencode gzip\nreverse_proxy {HOST}:{server.port}\n}}\n"
        )
        machine.run("caddy", [tool("caddy"), "run"], env={"HOME": str(folder)})
        for port in ports.values():
            until(lambda port=port: get(f"http://{HOST}:{port}"), "the proxies to listen")
        server.urls, server.key, server.ca = urls, add_key(server.redis_url), folder / "ca.pem"
        yield server


@pytest.fixture
def doctor(proxied, stoneage):
    """Gives each finding that is not `ok`, by its subject."""

    def visit(url, *flags):
        words = ("--url", url, "--key", proxied.key, "--timeout", PATIENCE_SECONDS, *flags)
        status, out, _ = stoneage("doctor", "--json", *words)
        found = json.loads(out)
        assert status == (0 if found["healthy"] else 1)
        assert proxied.key not in out
        return {
            each["subject"]: f"{each['level']}: {each['problem']}: {each['remedy']}"
            for each in found["findings"]
            if each["level"] != "ok"
        }

    return visit


def test_the_documented_nginx_has_no_fault_and_no_game_is_left_running(proxied, doctor):
    assert doctor(proxied.urls["documented"]) == {}
    headers = {"Authorization": f"Bearer {proxied.key}"}
    games = proxied.api.get("/v1/games", headers=headers).json()["games"]
    assert {(game["status"], game["ref"]) for game in games} == {("aborted", "stoneage doctor")}


def test_a_default_nginx_drops_websockets_and_hides_the_client(proxied, doctor):
    found = doctor(proxied.urls["default"])
    assert set(found) == {"WebSocket", "address", "metrics"}
    assert re.match("error: .*proxy_set_header Upgrade", found["WebSocket"])
    assert re.match("error: .*proxy_set_header X-Forwarded-For", found["address"])
    assert found["metrics"].startswith("warning")


def test_caddy_needs_only_its_certificate_trusted_and_the_metrics_hidden(
    proxied, doctor, monkeypatch
):
    assert "SSL_CERT_FILE" in doctor(proxied.urls["caddy"])["server"]
    monkeypatch.setenv("SSL_CERT_FILE", str(proxied.ca))
    assert set(doctor(proxied.urls["caddy"])) == {"metrics"}


@pytest.mark.parametrize(
    ("site", "subject", "advice"),
    [
        ("untrusted", "address", "add 127.0.0.2 to STONEAGE_TRUSTED_PROXIES"),
        ("another prefix", "page", "set STONEAGE_PATH_PREFIX=/play"),
        ("no gateway", "server", "start the gateway"),
        ("another program", "server", "that is not stoneage's"),
    ],
)
def test_one_mistake_gets_one_finding(proxied, doctor, site, subject, advice):
    url = proxied.urls[site]
    found = doctor(url.replace("/stoneage", "/play") if site == "another prefix" else url)
    assert list(found) == [subject]
    assert advice in found[subject]


def test_events_that_a_proxy_holds_back_are_noticed(proxied):
    remote = Remote(proxied.urls["buffering"], PATIENCE_SECONDS)
    with closing(remote.http):
        game = TrialGame(remote, proxied.key)
        with pytest.raises(Fault, match="held back"):
            check_event_stream(game, 0.5)
        game.end()


def test_a_key_is_asked_for_and_a_wrong_one_is_named(proxied, doctor, stoneage):
    url = proxied.urls["documented"]
    assert "keys add" in doctor(url, "--key", proxied.key[:-2])["game"]
    status, out, _ = stoneage("doctor", "--url", url, "--timeout", PATIENCE_SECONDS)
    assert (status, "STONEAGE_API_KEY" in out) == (1, True)
