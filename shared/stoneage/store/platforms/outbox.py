"""What a webhook is still owed.

A delivery lies in its game's partition, so a failover that keeps the acknowledgement of the
commit behind it keeps the delivery too.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Command, Redis, Word

# For each webhook in each partition. Turns stop sooner, to leave room for starts and endings.
MAX_DELIVERIES = 50_000
MAX_DELIVERIES_FOR_A_TURN = 10_000
KEEP_GIVEN_UP_MS = 14 * 24 * 3600 * 1000

# A delivery that has been given up is due this long after it was, which is never.
_NEVER_MS = 10**13

# Every script takes the same keys, and the outbox's name in the agenda as its first argument.
# While a slot moves, Redis stops a script that touches a key which it has just emptied. That can
# leave the agenda early, never late, and the next claim mends it.
_PRELUDE = """
local due, letters, failed, agenda = unpack(KEYS)
local function forget(id)
  redis.call('ZREM', due, id)
  redis.call('HDEL', letters, id)
  redis.call('ZREM', failed, id)
end
local function reschedule()
  local first = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
  if first then return redis.call('ZADD', agenda, first, ARGV[1]) end
  redis.call('ZREM', agenda, ARGV[1])
end
"""
# args: now, never, then each delivery's id, letter, and the size at which it finds no room
_ADD = """
local dropped = 0
for at = 4, #ARGV, 3 do
  local id, letter, most = unpack(ARGV, at, at + 2)
  if redis.call('HEXISTS', letters, id) == 0 then
    local room = redis.call('ZCARD', due) < tonumber(most)
    if not room then
      dropped = dropped + 1
      room = redis.call('ZRANGEBYSCORE', due, ARGV[3], '+inf', 'LIMIT', 0, 1)[1]
      if room then forget(room) end
    end
    if room then
      redis.call('HSET', letters, id, letter)
      redis.call('ZADD', due, ARGV[2], id)
    end
  end
end
reschedule()
return dropped
"""
# args: now, the end of the lease, how many, never, the score up to which given-up ones are stale
_CLAIM = """
local claimed = {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', due, ARGV[5], ARGV[6], 'LIMIT', 0, 100)) do
  forget(id)
end
for _, id in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', ARGV[2], 'LIMIT', 0, ARGV[4])) do
  redis.call('ZADD', due, ARGV[3], id)
  claimed[#claimed + 1] = redis.call('HGET', letters, id)
end
reschedule()
return claimed
"""
_DELIVERED = "forget(ARGV[2]) reschedule()"
# args: id, letter, now, when it is due again
_FAILED = """
if redis.call('HEXISTS', letters, ARGV[2]) == 1 then
  redis.call('HSET', letters, ARGV[2], ARGV[3])
  redis.call('ZADD', failed, ARGV[4], ARGV[2])
  redis.call('ZADD', due, ARGV[5], ARGV[2])
  reschedule()
end
"""
_RESEND = """
redis.call('ZUNIONSTORE', due, 2, due, failed, 'WEIGHTS', 1, 0, 'AGGREGATE', 'MIN')
reschedule()
return redis.call('ZCARD', failed)
"""
_DISCARD = "redis.call('UNLINK', due, letters, failed) reschedule()"


class Delivery(NamedTuple):
    """`payload` holds no name: nothing here has to be erased."""

    id: str
    payload: dict[str, Any]
    attempts: int = 0
    error: str | None = None

    def letter(self) -> bytes:
        return orjson.dumps(self._asdict())


class Failure(NamedTuple):
    delivery: Delivery
    failed_ms: int
    # None once it has been given up.
    retry_ms: int | None


class Outbox(NamedTuple):
    redis: Redis
    partition: int
    owner: str
    webhook: str

    async def add(self, deliveries: Sequence[Delivery], now_ms: int) -> int:
        """Gives how many were lost for want of room: the oldest given up, or else the new ones."""
        args: list[Word] = [now_ms, _NEVER_MS]
        for delivery in deliveries:
            turn = delivery.payload["type"] == "game.turn"
            most = MAX_DELIVERIES_FOR_A_TURN if turn else MAX_DELIVERIES
            args += (delivery.id, delivery.letter(), most)
        return int(await self._run(_ADD, *args))

    async def claim(self, count: int, now_ms: int, lease_ms: int) -> list[Delivery]:
        """Takes some that are due. One whose outcome is never told is due again after the lease."""
        stale = _NEVER_MS + now_ms - KEEP_GIVEN_UP_MS
        letters = await self._run(_CLAIM, now_ms, now_ms + lease_ms, count, _NEVER_MS, stale)
        return [Delivery(**orjson.loads(letter)) for letter in letters]

    async def delivered(self, delivery: Delivery) -> None:
        await self._run(_DELIVERED, delivery.id)

    async def failed(self, failure: Failure) -> None:
        delivery, failed_ms, retry_ms = failure
        due_ms = _NEVER_MS + failed_ms if retry_ms is None else retry_ms
        await self._run(_FAILED, delivery.id, delivery.letter(), failed_ms, due_ms)

    async def resend(self) -> int:
        """Makes every failure due at once, given up or not, and gives how many there are."""
        return int(await self._run(_RESEND))

    async def discard(self) -> None:
        await self._run(_DISCARD)

    async def counts(self) -> tuple[int, int]:
        """How many are undelivered, and how many of those have failed."""
        due, _, failed, _ = self._keys
        owed, failures = await self.redis.pipeline(
            self.partition, [("ZCARD", due), ("ZCARD", failed)]
        )
        return owed, failures

    async def failures(self, count: int) -> list[Failure]:
        """The most recent first."""
        due, letters, failed, _ = self._keys
        newest = ("ZRANGE", failed, 0, count - 1, "REV", "WITHSCORES")
        if not (flat := await self.redis.call(self.partition, *newest)):
            return []
        reads: list[Command] = [("HMGET", letters, *flat[::2]), ("ZMSCORE", due, *flat[::2])]
        found = []
        for at, letter, score in zip(
            flat[1::2], *await self.redis.pipeline(self.partition, reads), strict=True
        ):
            if letter and score:
                retry_ms = int(float(score)) if float(score) < _NEVER_MS else None
                found.append(Failure(Delivery(**orjson.loads(letter)), int(float(at)), retry_ms))
        return found

    @property
    def _keys(self) -> list[str]:
        named = keys_of(self.partition).named
        own = [named(f"outbox:{self.webhook}:{part}") for part in ("due", "letters", "failed")]
        return [*own, _agenda(self.partition)]

    async def _run(self, script: str, *args: Word) -> Any:
        keys, name = self._keys, f"{self.owner} {self.webhook}"
        # Only adding needs memory: a Redis that is full must still see its outboxes emptied.
        flags = "#!lua" if script is _ADD else "#!lua flags=allow-oom"
        source = f"{flags}{_PRELUDE}{script}"
        return await self.redis.call(self.partition, "EVAL", source, len(keys), *keys, name, *args)


async def with_work(redis: Redis, partition: int, now_ms: int) -> list[Outbox]:
    """Every outbox of a partition that has a delivery due."""
    names = await redis.call(partition, "ZRANGEBYSCORE", _agenda(partition), "-inf", now_ms)
    return [Outbox(redis, partition, *name.decode().split()) for name in names]


def _agenda(partition: int) -> str:
    """Each outbox, by when its next delivery is due."""
    return keys_of(partition).named("outboxes")
