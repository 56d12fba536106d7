"""The games of accounts whose results the database has yet to get, by when to look at each next.

A game is added when an account takes or claims a seat. So its result is found even if the
ratings service is never told of its end, as when a copy of release 0.1.0 ends it.
"""

from collections.abc import Mapping, Sequence

from stoneage.history.ids import GameId, partition_of
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

GAMES_A_SCAN = 500

# For each game, when it was due at the moment of reading.
Due = Mapping[GameId, int]


async def add(redis: Redis, game: GameId, now_ms: int) -> None:
    """Has its result recorded, or recorded again, as soon as the game has ended."""
    partition = partition_of(game)
    await redis.call(partition, "ZADD", keys_of(partition).unrecorded, now_ms, game)


async def due(redis: Redis, partition: int, now_ms: int, limit: int) -> Due:
    key, window = keys_of(partition).unrecorded, ("LIMIT", 0, limit)
    flat = await redis.call(
        partition, "ZRANGE", key, "-inf", now_ms, "BYSCORE", *window, "WITHSCORES"
    )
    found = zip(flat[::2], flat[1::2], strict=True)
    return {GameId(game.decode()): int(float(score)) for game, score in found}


async def among(redis: Redis, partition: int, games: Sequence[GameId]) -> Due:
    """Has every game that was asked about, with 0 for one that is not listed."""
    scores = await redis.call(partition, "ZMSCORE", keys_of(partition).unrecorded, *games)
    return {game: int(float(score or 0)) for game, score in zip(games, scores, strict=True)}


async def outside_redis(redis: Redis, partition: int) -> set[GameId]:
    """Those that only the archive has, so that nothing else leads to them from an account."""
    keys, cursor, found = keys_of(partition), None, set[GameId]()
    while cursor != b"0":
        scan = ("ZSCAN", keys.unrecorded, cursor or 0, "COUNT", GAMES_A_SCAN)
        cursor, flat = await redis.call(partition, *scan)
        if games := [GameId(game.decode()) for game in flat[::2]]:
            looks = [("HEXISTS", keys.game(game), "seq") for game in games]
            live = await redis.pipeline(partition, looks)
            found |= {game for game, is_live in zip(games, live, strict=True) if not is_live}
    return found


async def settle(redis: Redis, partition: int, games: Due, until_ms: int | None = None) -> None:
    """Removes the games, or puts them off. One that was added again meanwhile stays due."""
    if games:
        call = FunctionCall("settle_unrecorded")
        key = call.key(keys_of(partition).unrecorded)
        await redis.call(partition, *call.command(unrecorded=key, games=games, until_ms=until_ms))
