"""How many rematches of a game were called off before its current one.

It is kept apart from the game's record, which has usually gone to the archive by then.
"""

from stoneage.history.ids import GameId, partition_of
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis

KEEP_SECONDS = 30 * 24 * 3600


async def called_off(redis: Redis, game: GameId) -> int | None:
    """None if no rematch has been asked for lately."""
    count = await redis.call(partition_of(game), "GET", _key(game))
    return None if count is None else int(count)


async def remember(redis: Redis, game: GameId, called_off: int) -> None:
    await redis.call(partition_of(game), "SET", _key(game), called_off, "EX", KEEP_SECONDS)


def _key(game: GameId) -> str:
    return keys_of(partition_of(game)).named(f"rematch:{game}")
