"""The same whole games and the same check on each engine, and as an ACL user over TLS."""

import asyncio
import re
import signal
from pathlib import Path

import pytest
import trustme

from tests.faults.rig.engines import HOST, Node, free_port
from tests.faults.rig.load import playing
from tests.faults.rig.processes import Services
from tests.support.tools import tool
from tests.support.waiting import until

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[2] / "docs" / "reliability.md"


def documented_user():
    """The page's own command, so that what it tells operators is what is tested."""
    return re.search(r"^ACL SETUSER stoneage .*>PASSWORD .*$", PAGE.read_text(), re.MULTILINE)[0]


async def whole_games(spawner, url):
    """Gives the warnings that were logged."""
    services = Services(spawner, url)
    services.add()
    async with playing(services, tables=2) as play:
        assert await play.findings() == []
    return set(services.warnings())


@pytest.mark.parametrize(
    ("engine", "field", "version"),
    [
        ("redis-7.0", "redis_version", "7.0."),
        # The test with TLS below plays on this engine too.
        pytest.param("redis-8", "redis_version", "8.", marks=pytest.mark.long),
        ("valkey", "valkey_version", "9."),
    ],
)
async def test_whole_games(spawner, engine, field, version):
    node = Node(spawner, tool(engine))
    assert node.ask("INFO", "server")[field].startswith(version)
    assert await whole_games(spawner, node.url) <= {"Redis is away; retrying"}


async def test_whole_games_as_an_acl_user_over_tls(spawner, tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(tmp_path / "redis.pem")
    files = dict.fromkeys(["tls_cert_file", "tls_key_file"], f'"{tmp_path / "redis.pem"}"')
    node = Node(spawner, tool("redis-8"), tls_port=port, tls_auth_clients="no", **files)
    node.ask(*documented_user().replace("PASSWORD", "p@ss/word").split())
    node.ask("ACL", "SETUSER", "default", "resetpass")  # The connection that is open stays so.
    url = f"rediss://stoneage:p%40ss%2Fword@{HOST}:{port}"

    assert "certificate verify failed" in Services(spawner, url).command("partitions")
    url += f"?ssl_ca_certs={tmp_path / 'ca.pem'}"
    wrong = Services(spawner, url.replace("%2Fword", "port")).command("partitions")
    assert "invalid username-password" in wrong
    assert "ssport" not in wrong

    warnings = await whole_games(spawner, url)
    assert "Redis does not show its configuration: make sure of appendfsync always" in warnings
    assert {entry["object"] for entry in node.client.acl_log()} <= {"config|get", "AUTH"}


@pytest.mark.parametrize("engine", ["redis-7.0", pytest.param("redis-8", marks=pytest.mark.long)])
async def test_a_right_that_is_taken_away_is_logged_and_makes_no_dead_letter(spawner, engine):
    node = Node(spawner, tool(engine))
    node.ask(*documented_user().split())
    services = Services(spawner, f"redis://stoneage:PASSWORD@{HOST}:{node.port}")
    services.add()
    # It is held still, so that it has commits to announce once the right is gone.
    (projection,) = services.of("projection")
    projection.send(signal.SIGSTOP)
    async with playing(services, tables=1) as play:
        await asyncio.to_thread(until, lambda: play.players.games)
        node.ask("ACL", "SETUSER", "stoneage", "resetchannels")
        projection.send(signal.SIGCONT)
        for copy in (projection, *services.of("gateway")):
            await asyncio.to_thread(
                copy.wait_until, lambda c=copy: c.search_log("permissions|publish")
            )
        node.ask("ACL", "SETUSER", "stoneage", "&stoneage:*")
        await play.players.play_on(3)
    assert node.ask("KEYS", "*:dead") == []
