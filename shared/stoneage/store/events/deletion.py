"""Removing a game from Redis without archiving it. This is for one whose log is damaged."""

from stoneage.history.ids import GameId, partition_of
from stoneage.store.events.logs import remove_from_redis
from stoneage.store.keys import keys_of
from stoneage.store.queues import dead_letters
from stoneage.store.redis.client import Command, Redis

# In place of the hash of the game's head. No write expects it, so none can come in between.
_NO_HEAD = "deleted"


async def delete_game(redis: Redis, game: GameId) -> None:
    """Its log, record, view and dead letters. If this is interrupted, it can be run again."""
    partition = partition_of(game)
    record = keys_of(partition).game(game)
    fence: list[Command] = [("HSET", record, "hash", _NO_HEAD), ("HGET", record, "revision")]
    removed = False
    while not removed:
        _, revision = await redis.pipeline(partition, fence)
        removed = await remove_from_redis(redis, game, _NO_HEAD, int(revision or 0))
    letters = dead_letters.listed(redis, [partition])
    for letter in [each async for each in letters if each.game == game]:
        await dead_letters.discard(redis, letter)
