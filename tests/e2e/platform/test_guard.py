"""Where webhooks may go: on address values, which nothing dials, and on our own receivers."""

import asyncio
import socket
import ssl
import threading

import pytest
import trustme
from pydantic import ValidationError

from stoneage.gateway.protocol.bodies import NewWebhook
from stoneage.network import sender
from stoneage.network.addresses import is_public, plainly_private
from tests.support.api import problem
from tests.support.platforms import Platform
from tests.support.waiting import PATIENCE_SECONDS, until

PRIVATE = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.1 168.63.129.16 169.254.169.254
    172.16.0.1 172.31.255.255 192.0.0.192 192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1
    255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:169.254.169.254 64:ff9b::10.0.0.1
    64:ff9b:1::1 2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fd00:ec2::254 fe80::1 fec0::1 ff02::1
""".split()  # noqa: SIM905
PUBLIC = ["1.2.3.4", "172.32.0.1", "100.128.0.1", "2a00::1", "::ffff:1.2.3.4", "64:ff9b::1.2.3.4"]


@pytest.mark.parametrize("address", PRIVATE + PUBLIC)
def test_an_address_is_public_or_not(address):
    assert is_public(address) == (address in PUBLIC)
    host = f"[{address}]" if ":" in address else address
    assert plainly_private(f"https://{host}:8443/hook") == (address in PRIVATE)


@pytest.mark.parametrize("host", ["LOCALHOST.", "a.localhost", "127.1", "2130706433", "0x7f.0.0.1"])
def test_other_spellings_of_loopback_are_seen_early(host):
    assert plainly_private(f"http://{host}/")
    assert not plainly_private(f"http://{host.rstrip('.')}.example/")


@pytest.mark.parametrize(
    "url",
    [
        "",
        "portal.example/hook",
        "ftp://portal.example/",
        "http://",
        "http://user:password@portal.example/",
        "http://portal.example:0/",
        "http://portal.example:65536/",
        "http://portal.example/a b",
        "http://portal.example/\n",
        "http://[1:2]/",
        "http://portal.example/" + "a" * 2000,
    ],
)
def test_a_url_that_could_not_be_dialled_is_malformed(url):
    with pytest.raises(ValidationError):
        NewWebhook(url=url)


@pytest.mark.slow
def test_a_server_that_allows_nothing_private_neither_takes_nor_dials_it(start_server, receiver):
    server = start_server(env={"webhooks_allow_private": "true"})
    platform = Platform.of(server)
    by_name = receiver.url.replace("127.0.0.1", "localhost")
    hooks = [platform.hook(url) for url in (receiver.url, by_name)]
    server.stop()
    server.env = {}
    server.start()
    for url in (receiver.url, by_name):
        assert problem(platform.post("/v1/webhooks", json={"url": url})) == (422, "private_address")
    platform.create()
    for hook in hooks:
        failures = until(lambda hook=hook: platform.failures(hook), "a failure")
        assert failures[0]["error"] == "the host has a private address"
    assert receiver.connections == 0


@pytest.fixture
def names(monkeypatch):
    """A name server of our own: each name is a function that gives loopback addresses."""
    known = {}

    def getaddrinfo(host, *_, **__):
        if host not in known:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, 0)) for each in known[host]()]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return known


async def post(receiver, host, allow_private=False, seconds=PATIENCE_SECONDS):
    async with sender.Sender(allow_private) as posting:
        return await posting.post(receiver.url.replace("127.0.0.1", host), {}, b"{}", seconds)


async def test_the_address_that_was_checked_is_the_one_dialled(monkeypatch, names, receiver):
    # For this test, the receiver's address stands for the public internet.
    monkeypatch.setattr(sender, "is_public", lambda address: address == "127.0.0.1")
    answers = iter([["127.0.0.1"], ["127.0.0.2"], ["127.0.0.1", "127.0.0.2"]])
    names["rebinding.test"] = lambda: next(answers)
    assert await post(receiver, "rebinding.test") is None
    assert receiver.heard[0].headers["host"] == f"rebinding.test:{receiver.server_port}"
    for _ in range(2):
        assert await post(receiver, "rebinding.test") == "the host has a private address"
    assert receiver.connections == 1


async def test_names_that_get_no_answer_delay_no_other(names, receiver):
    answered = threading.Event()
    silent = [f"silent-{number}.test" for number in range(50)]
    names |= dict.fromkeys(silent, lambda: answered.wait() and ["127.0.0.1"])
    names["quick.test"] = lambda: ["127.0.0.1"]
    try:
        errors = await asyncio.gather(*[post(receiver, name, seconds=0.1) for name in silent])
        assert set(errors) == {"no answer in 0.1 s"}
        assert await post(receiver, "quick.test", allow_private=True) is None
        assert await post(receiver, "unknown.test") == "the host's name is unknown"
    finally:
        answered.set()


async def test_a_certificate_must_be_trusted_and_for_the_name(monkeypatch, names, new_receiver):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("portal.test").configure_cert(tls)
    receiver = new_receiver(tls=tls)
    names |= dict.fromkeys(["portal.test", "other.test"], lambda: ["127.0.0.1"])
    assert await post(receiver, "portal.test", True) == "the certificate is not trusted"
    trusting = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
    monkeypatch.setattr(sender, "_TLS", trusting)
    assert await post(receiver, "other.test", True) == "the certificate is not trusted"
    assert await post(receiver, "portal.test", True) is None
    assert len(receiver.heard) == 1
