"""When the notices service should next see whether a game waits for somebody."""

from collections.abc import Collection, Mapping

from stoneage.history.ids import GameId
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis, pairs
from stoneage.store.redis.functions import FunctionCall


def key_of(partition: int) -> str:
    return keys_of(partition).named("notices:watch")


async def watch(redis: Redis, partition: int, games: Collection[GameId], at_ms: int) -> None:
    members = [word for game in games for word in (str(at_ms), game)]
    await redis.call(partition, "ZADD", key_of(partition), *members)


async def due(redis: Redis, partition: int, now_ms: int, most: int) -> dict[GameId, int]:
    """Each game with the time at which it was due."""
    span = ("-inf", now_ms, "BYSCORE", "LIMIT", 0, most, "WITHSCORES")
    found = pairs(await redis.call(partition, "ZRANGE", key_of(partition), *span))
    return {GameId(game.decode()): int(float(at)) for game, at in found.items()}


async def move_on(
    redis: Redis, partition: int, was: Mapping[GameId, int], next_ms: Mapping[GameId, int | None]
) -> None:
    """Gives each game its next time, or drops it, unless it was given another time meanwhile."""
    call = FunctionCall("move_watch")
    games = [{"id": game, "was": at, "next": next_ms.get(game)} for game, at in was.items()]
    await redis.call(partition, *call.command(watch=call.key(key_of(partition)), games=games))
