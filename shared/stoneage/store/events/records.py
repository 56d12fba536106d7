"""Changing a game's record: its names, a platform's ids and its signature."""

from collections.abc import Mapping

from stoneage.history.ids import GameId, partition_of
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall


async def update_record(redis: Redis, game: GameId, changes: Mapping[str, str]) -> bool:
    """An empty value removes a field. Returns False if the game is not in Redis."""
    partition, call = partition_of(game), FunctionCall("update_record")
    keys = keys_of(partition)
    command = call.command(
        record=call.key(keys.game(game)), channel=keys.updates(game), changes=dict(changes)
    )
    return bool(await redis.call(partition, *command))


async def publish_record_change(redis: Redis, game: GameId) -> None:
    """Tells a game's subscribers to read its record again, after a change in the archive."""
    partition = partition_of(game)
    await redis.call(partition, "SPUBLISH", keys_of(partition).updates(game), "")
