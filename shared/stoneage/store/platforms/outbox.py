"""The deliveries that a webhook has not received yet.

A delivery is stored in its game's partition, before the commit that caused it is acknowledged
there. So a failover cannot keep the acknowledgement and lose the delivery.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis, pairs
from stoneage.store.redis.functions import FunctionCall

# For each webhook in each partition. A turn matters least, and gives way to a start or an ending.
MAX_DELIVERIES = 50_000
MAX_TURNS = 10_000
KEEP_GIVEN_UP_MS = 14 * 24 * 3600 * 1000
MAX_EXPIRED_A_CLAIM = 100

# A delivery that is given up at time T gets the due time T plus this, some 300 years. So it is
# never claimed, and those that were given up stay in order.
_NEVER_MS = 10**13


class Delivery(NamedTuple):
    """`payload` holds no player's name, so erasing a name need not look here."""

    id: str
    payload: dict[str, Any]
    attempts: int = 0
    error: str | None = None

    def to_json(self) -> bytes:
        return orjson.dumps(self._asdict())


class Failure(NamedTuple):
    delivery: Delivery
    failed_ms: int
    # None once it has been given up.
    retry_ms: int | None


class _OutboxKeys(NamedTuple):
    # A sorted set of every delivery's id, by when it is due.
    due: str
    # A hash of each delivery's JSON, by id.
    deliveries: str
    # A sorted set of the ids of those that have failed, by when they last did.
    failed: str
    # A sorted set of the ids of those that are turns, by when they were added.
    turns: str
    # A sorted set of the partition's outboxes, by when their next delivery is due.
    schedule: str


class Outbox(NamedTuple):
    """One webhook's deliveries in one partition."""

    redis: Redis
    partition: int
    owner: str
    webhook: str

    async def add(self, deliveries: Sequence[Delivery], now_ms: int) -> int:
        """Returns how many were lost for want of room, whether old ones or new."""
        items = [
            {"id": each.id, "json": each.to_json(), "is_turn": each.payload["type"] == "game.turn"}
            for each in deliveries
        ]
        limits = {"max_deliveries": MAX_DELIVERIES, "max_turns": MAX_TURNS}
        return int(
            await self._run("add", deliveries=items, now_ms=now_ms, never_ms=_NEVER_MS, **limits)
        )

    async def claim(self, count: int, now_ms: int, lease_ms: int) -> list[Delivery]:
        """Takes some that are due. One with no outcome by the end of the lease is due again."""
        claimed = await self._run(
            "claim",
            count=count,
            now_ms=now_ms,
            lease_ms=lease_ms,
            never_ms=_NEVER_MS,
            given_up_before_ms=now_ms - KEEP_GIVEN_UP_MS,
            max_expired=MAX_EXPIRED_A_CLAIM,
        )
        return [Delivery(**orjson.loads(json)) for json in claimed]

    async def delivered(self, delivery: Delivery) -> None:
        await self._run("delivered", id=delivery.id)

    async def failed(self, failure: Failure) -> None:
        delivery, failed_ms, retry_ms = failure
        due_ms = _NEVER_MS + failed_ms if retry_ms is None else retry_ms
        await self._run(
            "failed", id=delivery.id, json=delivery.to_json(), failed_ms=failed_ms, due_ms=due_ms
        )

    async def resend(self) -> int:
        """Makes every failure due at once, given up or not, and returns how many there are."""
        return int(await self._run("resend"))

    async def discard(self) -> None:
        await self._run("discard")

    async def counts(self) -> tuple[int, int]:
        """How many are undelivered, and how many of those have failed."""
        commands = [("ZCARD", self._keys.due), ("ZCARD", self._keys.failed)]
        undelivered, failed = await self.redis.pipeline(self.partition, commands)
        return undelivered, failed

    async def failures(self, count: int) -> list[Failure]:
        """The most recent first."""
        keys = self._keys
        newest = ("ZRANGE", keys.failed, 0, count - 1, "REV", "WITHSCORES")
        if not (failed_at := pairs(await self.redis.call(self.partition, *newest))):
            return []
        reads = [("HMGET", keys.deliveries, *failed_at), ("ZMSCORE", keys.due, *failed_at)]
        deliveries, due_times = await self.redis.pipeline(self.partition, reads)
        found = []
        for at, json, due in zip(failed_at.values(), deliveries, due_times, strict=True):
            # It may have been delivered between the two reads.
            if json and due:
                retry_ms = int(float(due)) if float(due) < _NEVER_MS else None
                found.append(Failure(Delivery(**orjson.loads(json)), int(float(at)), retry_ms))
        return found

    @property
    def _keys(self) -> _OutboxKeys:
        prefix = keys_of(self.partition).named(f"outbox:{self.webhook}")
        return _OutboxKeys(
            due=f"{prefix}:due",
            deliveries=f"{prefix}:letters",
            failed=f"{prefix}:failed",
            turns=f"{prefix}:turns",
            schedule=_schedule_key(self.partition),
        )

    async def _run(self, action: str, **arguments: object) -> Any:
        call = FunctionCall(f"outbox_{action}")
        outbox = {role: call.key(key) for role, key in self._keys._asdict().items()}
        outbox["name"] = f"{self.owner} {self.webhook}"
        return await self.redis.call(self.partition, *call.command(outbox=outbox, **arguments))


async def due_outboxes(redis: Redis, partition: int, now_ms: int) -> list[Outbox]:
    """Every outbox of a partition that has a delivery due."""
    names = await redis.call(partition, "ZRANGEBYSCORE", _schedule_key(partition), "-inf", now_ms)
    return [Outbox(redis, partition, *name.decode().split()) for name in names]


def _schedule_key(partition: int) -> str:
    return keys_of(partition).named("outboxes")
