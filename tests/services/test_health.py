"""A service that makes no progress says so, and one that is told to stop finishes its work."""

import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
import redis

from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.store.keys import keys_of
from tests.support.api import TLS
from tests.support.operating import status
from tests.support.processes import Fleet, environment
from tests.support.waiting import PATIENCE_SECONDS, until

INBOX = keys_of(0).inbox("placement")


def probe(url, path="/healthz"):
    return httpx.get(url + path, timeout=PATIENCE_SECONDS, trust_env=False, verify=TLS)


@contextmanager
def hindered_placement(fleet, how):
    log, script = fleet.folder / "hindered.log", Path(__file__).with_name("hindered.py")
    command = [sys.executable, "-P", script, how, "run", "placement", "--port", "0"]
    with log.open("w") as out:
        process = subprocess.Popen(command, env=environment(**fleet.env), stdout=out, stderr=out)
    try:
        port = until(lambda: re.search(r'"port":(\d+)', log.read_text()), "placement to start")[1]
        yield process, f"http://127.0.0.1:{port}", log
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize("how", ["blocks", "waits"])
@pytest.mark.slow
def test_a_stalled_service_fails_its_own_health_check(fleet, how):
    with hindered_placement(fleet, how) as (_, url, log), redis.from_url(fleet.redis_url) as client:
        until(lambda: probe(url).status_code == 200)
        client.xadd(INBOX, {"game": "0-" + "a" * 24})
        until(lambda: "a batch is in hand" in log.read_text())
        until(lambda: probe(url).json() == {"status": "stalled"})
        assert [probe(url, path).status_code for path in ("/healthz", "/readyz")] == [503, 503]
        assert probe(url, "/metrics").status_code == 200
        down = {"name": "placement", "copies": 0, "lag": 1}
        until(lambda: down in status(fleet.env)["services"])


@pytest.mark.slow
def test_redis_being_away_fails_no_health_check(tmp_path):
    with EmbeddedRedis(tmp_path / "redis") as embedded:
        fleet = Fleet(tmp_path, embedded.url)
        try:
            fleet.start("gateway", "feeding")
            embedded.stop()
            for service in fleet.services.values():
                service.wait_for_line("Redis is away")
                assert probe(service.url).status_code == 200
            assert probe(fleet.url, "/readyz").status_code == 503
        finally:
            fleet.stop()


@pytest.mark.slow
def test_sigterm_lets_a_service_finish_the_batch_in_hand(fleet):
    fleet.start("gateway", "table", "projection")
    with hindered_placement(fleet, "waits") as (process, _, log):
        game = fleet.api.create()
        until(lambda: "a batch is in hand" in log.read_text())
        process.terminate()
        assert process.wait(PATIENCE_SECONDS) == 0
    assert game.settled()["round"] == 1
    with redis.from_url(fleet.redis_url) as client:
        assert client.xpending(INBOX, "placement")["pending"] == 0


def test_sigterm_lets_a_gateway_answer_the_move_in_hand(fleet):
    fleet.start("gateway", "table", "placement", "projection")
    gateway, placement = fleet.services["gateway"], fleet.services["placement"]
    game = fleet.api.create()
    seat, body = game.turn()

    def takes_no_connection():
        with socket.socket() as knock:
            return knock.connect_ex(("127.0.0.1", gateway.port)) != 0

    with ThreadPoolExecutor() as threads, redis.from_url(fleet.redis_url) as client:
        until(lambda: client.xlen(INBOX) == 0)
        placement.process.send_signal(signal.SIGSTOP)
        answer = threads.submit(game.post, "/moves", seat, body)
        until(lambda: any(b"reply" in fields for _, fields in client.xrange(INBOX)))
        gateway.process.terminate()
        until(takes_no_connection)
        placement.process.send_signal(signal.SIGCONT)
        assert answer.result().status_code == 200
    assert gateway.process.wait(PATIENCE_SECONDS) == 0
