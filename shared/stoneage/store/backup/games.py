"""A whole game in Redis, as a backup and a restore need it."""

from collections.abc import Iterator

from stoneage.history.ids import GameId, partition_of
from stoneage.history.stored_game import StoredGame
from stoneage.store.backup.transaction import write_atomically
from stoneage.store.events.orders import any_given
from stoneage.store.events.packing import stream_fields
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Command, Redis


async def has_commits(redis: Redis, game: GameId) -> bool:
    """Whether the game's record names a latest commit, whether or not the log is there."""
    partition = partition_of(game)
    return bool(await redis.call(partition, "HGET", keys_of(partition).game(game), "hash"))


async def load_game(redis: Redis, game: StoredGame) -> None:
    """Writes the log and the record of a game that is not in Redis, and schedules it."""
    await write_atomically(redis, partition_of(game.id), list(_writes(game)))


def _writes(game: StoredGame) -> Iterator[Command]:
    keys = keys_of(partition_of(game.id))
    for seq, entry in enumerate(game.entries, 1):
        yield ("XADD", keys.log(game.id), f"{seq}-0", *stream_fields(entry, game.record.format))
    yield ("HSET", keys.game(game.id), *[w for pair in game.record.fields.items() for w in pair])
    for account in filter(None, (*game.record.accounts, *game.record.reserved_for)):
        yield ("ZADD", keys.seated, 0, f"{account}:{game.id}")
    # Due at once, so that the table wakes whichever service the game waits on.
    yield ("ZADD", keys.due, 0, game.id)
    if any_given(game.record):
        yield ("XADD", keys.inbox("bots"), "*", "game", game.id)
    if "clock" in game.record.fields:
        yield ("SADD", keys.clocks, game.id)
        # A last sweep this long ago tells the table of an outage, so running clocks get full time.
        yield ("HSET", keys.sweep_times, "at", 0)
