"""A service reads its inbox with a login and over TLS, on each kind of Redis."""

import socket
from collections.abc import Sequence

import pytest
import trustme

from stoneage.config.settings import Settings
from stoneage.messaging.service import Service
from stoneage.preflight.redis_needs import check_reachable
from stoneage.runtime.context import Context
from stoneage.store.queues import inbox
from tests.faults.rig.engines import HOST, Node, free_port
from tests.support.tools import tool
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

# In a cluster, redis-py turns "localhost" into an address.
NAME = "redis.test"
GAME = "0-" + "a" * 24


@pytest.mark.parametrize(
    ("mode", "step"),
    [("single", None), ("sentinel", "announce"), ("cluster", "announce"), ("cluster", "no check")],
)
async def test_a_service_reads_with_a_login_over_tls(spawner, tmp_path, monkeypatch, mode, step):
    """The certificate has only a name. `step` is which of the docs' remedies is taken."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *rest: look_up(host.replace(NAME, HOST), *rest)
    )
    authority, ca, pem = trustme.CA(), tmp_path / "ca.pem", tmp_path / "redis.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("localhost", NAME).private_key_and_cert_chain_pem.write_to_path(pem)
    tls = dict.fromkeys(["tls_cert_file", "tls_key_file"], f'"{pem}"')
    tls |= {"tls_ca_cert_file": f'"{ca}"', "tls_auth_clients": "no"}

    def start_node(**options):
        port = free_port()
        return Node(spawner, tool("redis-8"), tls_port=port, **tls, **options), port

    clustered = {"cluster_enabled": "yes", "tls_cluster": "yes", "cluster_port": free_port()}
    clustered["cluster_announce_ip"] = HOST  # A node that has met others knows it by itself.
    if step == "announce":
        clustered["cluster_announce_hostname"] = NAME
        clustered["cluster_preferred_endpoint_type"] = "hostname"
    node, port = start_node(**clustered) if mode == "cluster" else start_node()
    node.ask("ACL", "SETUSER", "ada", "on", ">secret", "~*", "&*", "+@all")
    node.ask("ACL", "SETUSER", "default", "resetpass")  # The connection that is open stays so.
    url = f"rediss://ada:secret@{NAME}:{port}?ssl_ca_certs={ca}"
    url += "&ssl_check_hostname=false" if step == "no check" else ""
    if mode == "cluster":
        node.ask("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        node.wait_until(lambda: b"cluster_state:ok" in node.ask("CLUSTER", "INFO"))
    elif mode == "sentinel":
        lines = [
            "sentinel resolve-hostnames yes",
            "sentinel announce-hostnames yes",
            f"sentinel monitor games localhost {port} 1",
            "sentinel auth-user games ada",
            "sentinel auth-pass games secret",
            "user bob on >other &* +@all",
        ]
        sentinel, port = start_node(flags=["--sentinel"], lines=lines, tls_replication="yes")
        sentinel.ask("ACL", "SETUSER", "default", "resetpass")
        login = "sentinel_username=bob&sentinel_password=other"
        url = f"rediss+sentinel://ada:secret@localhost:{port}/games/2?ssl_ca_certs={ca}&{login}"

    if step == "no check":
        strict = Context(Settings(data=tmp_path), url.replace("hostname=false", "hostname=true"))
        (finding,) = await check_reachable(strict)
        await strict.redis.close()
        assert "announce host names" in finding.remedy

    context, requests = Context(Settings(data=tmp_path), url), []
    service = Service(context, "table")

    @service.on_inbox
    async def handle(partition: int, entries: Sequence[inbox.StreamEntry]) -> None:
        await inbox.acknowledge(context.redis, partition, "table", entries)
        requests.extend(entry.request for entry in entries)

    await service.start()
    try:
        assert await context.redis.mode() == mode
        await inbox.send(context.redis, "table", GAME, "hello")
        assert await eventually(lambda: requests) == [b"hello"]
    finally:
        await service.stop()
        await context.redis.close()
