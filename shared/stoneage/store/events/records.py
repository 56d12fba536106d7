"""Changing a game's record in Redis."""

from collections.abc import Mapping

import orjson

from stoneage.history.ids import partition_of
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis


async def amend(redis: Redis, game: str, changes: Mapping[str, str]) -> bool:
    """Changes the record of a game in Redis, if it is there. An empty value removes a field."""
    partition = partition_of(game)
    keys = keys_of(partition)
    args = (keys.news(game), orjson.dumps(changes))
    return bool(await redis.fcall(partition, "amend", [keys.game(game)], args))
