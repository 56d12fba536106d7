"""What a client and the log are told when the gateway cannot serve a request."""

from types import SimpleNamespace

import httpx
import pytest
from structlog.testing import capture_logs

from stoneage.archive.files import ArchiveError
from stoneage.config.settings import Settings
from stoneage.gateway.api import build
from stoneage.gateway.dependencies import Dependencies
from stoneage.gateway.protocol import failures
from stoneage.runtime.context import Context
from tests.support.api import problem

GAME = "/v1/games/0-" + "a" * 24
STREAM = {"Accept": "text/event-stream"}


@pytest.fixture
def lines():
    with capture_logs() as captured:
        yield captured


@pytest.fixture
async def gateway(tmp_path, lines):
    """`gateway(redis_url, **settings)` gives a client of a gateway in this process."""
    contexts = []

    def start(url, **settings):
        contexts.append(Context(Settings(data=tmp_path, **settings), url))
        transport = httpx.ASGITransport(build(Dependencies(contexts[-1])))
        client = httpx.AsyncClient(transport=transport, base_url="http://gateway", trust_env=False)
        return client, contexts[-1]

    yield start
    for context in contexts:
        await context.redis.close()


@pytest.fixture
def no_redis(tmp_path):
    return f"unix://{tmp_path}/nobody"


async def test_a_handshake_that_lost_its_upgrade_gets_426_and_one_line(gateway, no_redis, lines):
    client, _ = gateway(no_redis, path_prefix="/play")
    # nginx drops both headers by default, and is often told to pass on only one.
    for headers in ({}, {"Upgrade": "websocket"}, {"Connection": "upgrade"}):
        answer = await client.get(f"/play{GAME}/ws", headers=headers)
        assert problem(answer) == (426, "upgrade_required")
        assert answer.headers["upgrade"] == "websocket"
    (line,) = lines
    assert "proxy" in line["error"]


async def test_an_event_stream_is_told_to_retry_while_redis_is_away(gateway, no_redis, lines):
    client, _ = gateway(no_redis)
    answer = await client.get(f"{GAME}/events", headers=STREAM)
    assert (answer.status_code, answer.text) == (200, ": unavailable\nretry: 1000\n\n")
    assert answer.headers["content-type"].startswith("text/event-stream")
    assert problem(await client.get(f"{GAME}/events")) == (503, "unavailable")
    assert problem(await client.get(GAME, headers=STREAM)) == (503, "unavailable")
    assert [line["event"] for line in lines] == ["Redis is away; retrying"]


async def test_each_cause_of_a_5xx_is_logged_once_a_minute(
    gateway, redis_url, tmp_path, lines, monkeypatch
):
    client, context = gateway(redis_url)
    damaged = tmp_path / "archive" / "aa" / f"0-{'a' * 24}.jsonl.gz"
    damaged.parent.mkdir(parents=True)
    damaged.write_text("not gzip")
    for _ in range(3):
        assert problem(await client.get(GAME)) == (503, "unavailable")
        assert problem(await client.get("/readyz")) == (503, "unavailable")
    assert (await client.get(f"{GAME}/events", headers=STREAM)).text.endswith("retry: 5000\n\n")
    monkeypatch.setattr(context.archive, "read", lambda game: 1 / 0)
    for _ in range(3):
        assert problem(await client.get(GAME)) == (500, "internal_error")
    assert problem(await client.get("/nowhere")) == (404, "not_found")

    archive, services, bug = lines
    assert "is damaged in the archive" in archive["error"]
    assert "Not running: table" in services["error"]
    assert (bug["error"], bug["path"]) == ("ZeroDivisionError: division by zero", GAME)
    assert "test_gateway_failures" in bug["trace"]

    later = failures.time.monotonic() + failures.SECONDS_BETWEEN_LINES
    monkeypatch.setattr(failures, "time", SimpleNamespace(monotonic=lambda: later))
    await client.get(GAME)
    assert [line["times"] for line in lines[2:]] == [1, 3]


async def test_only_a_stream_that_resumes_is_told_to_retry_in_place_of_a_429(gateway, redis_url):
    client, _ = gateway(redis_url, requests_per_minute=1)
    assert problem(await client.get(f"{GAME}/events", headers=STREAM)) == (404, "no_such_game")
    assert problem(await client.get(f"{GAME}/events", headers=STREAM))[0] == 429
    resumed = await client.get(f"{GAME}/events", headers={**STREAM, "Last-Event-ID": "7"})
    assert resumed.status_code == 200
    assert resumed.text.startswith(": too_many_requests\nretry: ")


def test_an_archives_password_stays_out_of_the_log(lines):
    failures.Failures().problem_for(ArchiveError("cannot read s3://me:hunter2@bucket/x"), GAME)
    assert lines[0]["error"] == "ArchiveError: cannot read s3://bucket/x"
