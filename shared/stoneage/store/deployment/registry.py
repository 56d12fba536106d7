"""What belongs to the server as a whole: its running copies, its partitions and its secret."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from stoneage.history.formats import FORMAT
from stoneage.history.ids import MAX_PARTITIONS
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis

# A copy counts as running for this long after its last heartbeat.
PRESENT_MS = 3_500
FORGET_MS = 60_000

COPIES = keys_of(META).named("copies")
# "COPY FORMAT" for each copy. Those of release 0.1.0 are not in it, and read format 1.
FORMATS = keys_of(META).named("copies:formats")
PARTITIONS = keys_of(META).named("partitions")
SECRET = keys_of(META).named("secret")
# The id of a backup that is only partly restored.
RESTORING = keys_of(META).named("restoring")


class Copy(NamedTuple):
    """One service in one process. `format` is the newest format of the log that it reads."""

    service: str
    id: str
    seen_ms: int
    format: int = 1


class Membership(NamedTuple):
    partitions: int = 1
    copies: tuple[Copy, ...] = ()

    def present(self, now_ms: int) -> list[Copy]:
        return [copy for copy in self.copies if now_ms - copy.seen_ms < PRESENT_MS]

    def missing(self, services: Iterable[str], now_ms: int) -> list[str]:
        running = {copy.service for copy in self.present(now_ms)}
        return [service for service in services if service not in running]


async def membership(redis: Redis) -> Membership:
    count, flat, announced = await redis.pipeline(
        META,
        [
            ("ZSCORE", PARTITIONS, "count"),
            ("ZRANGE", COPIES, 0, -1, "WITHSCORES"),
            ("ZRANGE", FORMATS, 0, -1),
        ],
    )
    formats = dict(member.decode().split(" ") for member in announced)
    copies = []
    for member, seen in zip(flat[::2], flat[1::2], strict=True):
        service, _, copy = member.decode().partition(" ")
        copies.append(Copy(service, copy, int(float(seen)), int(formats.get(copy, 1))))
    return Membership(int(count or 1), tuple(copies))


async def announce(redis: Redis, services: Iterable[str], copy: str, now_ms: int) -> None:
    """A heartbeat. The format goes first, so that this copy is never taken for an old one."""
    if members := [word for service in services for word in (now_ms, f"{service} {copy}")]:
        await redis.pipeline(
            META,
            [
                ("ZADD", FORMATS, now_ms, f"{copy} {FORMAT}"),
                ("ZADD", COPIES, *members),
                ("ZREMRANGEBYSCORE", COPIES, "-inf", now_ms - FORGET_MS),
                ("ZREMRANGEBYSCORE", FORMATS, "-inf", now_ms - FORGET_MS),
            ],
        )


async def withdraw(redis: Redis, services: Iterable[str], copy: str) -> None:
    if members := [f"{service} {copy}" for service in services]:
        await redis.call(META, "ZREM", COPIES, *members)


async def grow_partitions(redis: Redis, count: int) -> int:
    """Raises the number of partitions, which never falls, and gives what it now is."""
    await redis.call(META, "ZADD", PARTITIONS, "GT", min(count, MAX_PARTITIONS), "count")
    return (await membership(redis)).partitions


async def is_partly_restored(redis: Redis) -> bool:
    return bool(await redis.call(META, "EXISTS", RESTORING))


async def shared_secret(redis: Redis) -> str:
    """The secret of a server that was given none: made once, and the same for every copy."""
    stored: bytes | None = await redis.call(META, "GET", SECRET)
    if stored is None:
        await redis.call(META, "SET", SECRET, secrets.token_hex(32), "NX")
        return await shared_secret(redis)
    return stored.decode()
