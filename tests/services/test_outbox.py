"""An outbox in a real Redis, with the time given."""

import pytest

from stoneage.store.platforms import outbox as module
from stoneage.store.platforms.outbox import (
    KEEP_GIVEN_UP_MS,
    Delivery,
    Failure,
    Outbox,
    due_outboxes,
)
from stoneage.store.redis.client import Redis
from stoneage.webhooks.dispatcher import failure_of


@pytest.fixture
async def outbox(redis_url):
    redis = Redis(redis_url)
    yield Outbox(redis, 0, "owner", "wh_1")
    await redis.close()


def event(name, kind="game.ended"):
    return Delivery(name, {"type": kind})


async def test_a_claim_is_a_lease_and_adding_twice_adds_once(outbox):
    await outbox.add([event("a")], 100)
    assert await due_outboxes(outbox.redis, 0, 100) == [outbox]
    assert await outbox.claim(8, 100, 50) == [event("a")]
    await outbox.add([event("a")], 110)
    assert await due_outboxes(outbox.redis, 0, 149) == await outbox.claim(8, 149, 50) == []
    assert await outbox.claim(8, 150, 50) == [event("a")]
    await outbox.delivered(event("a"))
    await outbox.failed(Failure(event("a"), 160, 170))
    assert await outbox.redis.call(0, "KEYS", "*") == []


async def test_a_full_outbox_drops_what_was_given_up_then_turns_then_endings(outbox, monkeypatch):
    monkeypatch.setattr(module, "MAX_DELIVERIES_FOR_A_TURN", 2)
    monkeypatch.setattr(module, "MAX_DELIVERIES", 3)
    assert await outbox.add([event("old"), event("turn-1", "game.turn")], 1) == 0
    await outbox.failed(Failure(event("old"), 2, None))
    turns = [event("turn-2", "game.turn"), event("turn-3", "game.turn")]
    assert await outbox.add([*turns, event("end-1"), event("end-2")], 3) == 3
    assert {each.id for each in await outbox.claim(8, 4, 1)} == {"turn-1", "turn-2", "end-1"}


async def test_what_was_given_up_waits_for_a_resend_until_it_is_stale(outbox):
    now = 1_800_000_000_000
    await outbox.add([event("a"), event("b")], now)
    await outbox.failed(Failure(event("a"), now, None))
    await outbox.failed(Failure(event("b"), now + 10, None))
    assert await outbox.claim(8, now + KEEP_GIVEN_UP_MS, 1) == []
    assert await outbox.failures(8) == [Failure(event("b"), now + 10, None)]
    assert await outbox.resend() == 1
    assert await outbox.claim(8, now + KEEP_GIVEN_UP_MS, 1) == [event("b")]


def test_retries_begin_within_seconds_and_go_on_for_a_day():
    delivery, times = event("a"), [1]
    while (failure := failure_of(delivery, "HTTP 500", times[-1])).retry_ms:
        delivery = failure.delivery
        times.append(failure.retry_ms)
    assert times[1] < 2_000
    assert 21 < times[-1] / 3_600_000 < 27
    assert failure.delivery.attempts == 13
