"""What a Redis without marks still shows of the server that used it."""

from stoneage.history.ids import GameId, is_game_id
from stoneage.store.deployment.signing_keys import SIGNING_KEYS
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis, pairs

FEED_ENTRIES_READ = 1_000
OWNED_GAMES_READ = 50


async def was_used(redis: Redis, partitions: range) -> bool:
    """Whether it has had a game, or audit has run on it."""
    has_signed = await redis.call(META, "EXISTS", SIGNING_KEYS)
    return bool(has_signed) or await has_had_games(redis, partitions)


async def has_had_games(redis: Redis, partitions: range) -> bool:
    for partition in partitions:
        keys = keys_of(partition)
        if any(await redis.pipeline(partition, [("XLEN", keys.feed), ("EXISTS", keys.due)])):
            return True
    return False


async def departed_games(redis: Redis, partitions: range, limit: int) -> list[GameId]:
    """Some games that the feed or a platform's list names, and that have moved to the archive."""
    departed: list[GameId] = []
    for partition in partitions:
        keys = keys_of(partition)
        oldest, newest, owned = await redis.pipeline(
            partition,
            [
                ("XRANGE", keys.feed, "-", "+", "COUNT", FEED_ENTRIES_READ),
                ("XREVRANGE", keys.feed, "+", "-", "COUNT", FEED_ENTRIES_READ),
                ("ZRANGE", keys.owned, 0, OWNED_GAMES_READ - 1),
            ],
        )
        named = [pairs(fields).get(b"game", b"") for _, fields in (*newest, *oldest)]
        named += [member.rpartition(b":")[2] for member in owned]
        if games := list(filter(is_game_id, (name.decode() for name in dict.fromkeys(named)))):
            live = await redis.pipeline(partition, [("EXISTS", keys.log(game)) for game in games])
            departed += [game for game, exists in zip(games, live, strict=True) if not exists]
        if len(departed) >= limit:
            break
    return departed[:limit]
