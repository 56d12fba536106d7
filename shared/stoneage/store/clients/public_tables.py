"""Which public tables each client has created, for the limit on those in the lobby."""

from collections.abc import Sequence

from stoneage.history.ids import GameId
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Command, Redis


async def add(
    redis: Redis, client: str, game: GameId, now_ms: int, keep_seconds: int
) -> list[GameId]:
    """Gives all the client's tables, the newest first."""
    key = _key(client)
    commands: list[Command] = [
        ("ZADD", key, "NX", now_ms, game),
        ("EXPIRE", key, keep_seconds),
        ("ZRANGE", key, 0, -1, "REV"),
    ]
    *_, games = await redis.pipeline(META, commands)
    return [GameId(each.decode()) for each in games]


async def remove(redis: Redis, client: str, games: Sequence[GameId]) -> None:
    if games:
        await redis.call(META, "ZREM", _key(client), *games)


def _key(client: str) -> str:
    return keys_of(META).named(f"rate:public_tables:{client}")
