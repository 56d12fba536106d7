"""Writing a backup into a Redis that holds no games, and into the archive beside it."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import IO

from stoneage.archive.files import DamagedError
from stoneage.audit.erasing import write_to_archive
from stoneage.backup.errors import BackupError, InterruptedByRedisError
from stoneage.backup.file_format import Header, SavedGame, SavedKey, read_lines
from stoneage.backup.keyspace import is_saved_as_it_is, names_in, writes_of
from stoneage.history.ids import partition_of
from stoneage.history.stored_game import StoredGame
from stoneage.runtime.context import Context, now_ms
from stoneage.store.deployment import registry
from stoneage.store.deployment.signing_keys import SIGNING_KEYS
from stoneage.store.keys import META, keys_of
from stoneage.store.redis.client import Command, Redis

LINES_AT_ONCE = 16
WRITE_SECONDS = 60

# A server that was started and never used has these, and loses nothing by a restore.
_MADE_BY_STARTING = (registry.SECRET, registry.PARTITIONS, SIGNING_KEYS)


@dataclass
class Restored:
    live: int = 0
    archived: int = 0
    # Running in the backup, but the archive has their end: they must not be played twice.
    ended_since: int = 0


async def restore(context: Context, file: IO[bytes], header: Header) -> Restored:
    await _check_target(context, header)
    # A first reading, so that a damaged backup changes nothing.
    ended, partitions = set(), 1
    for line in read_lines(file):
        if line.kind == "archived":
            ended.add(line.id)
        elif line.kind == "end":
            partitions = line.partitions
    await context.redis.call(META, "SET", registry.RESTORING, header.id)
    await registry.grow_partitions(context.redis, partitions)
    context.membership = await registry.membership(context.redis)

    restored, lines = Restored(), read_lines(file)
    while some := list(islice(lines, LINES_AT_ONCE)):
        keys = [key for key in some if isinstance(key, SavedKey)]
        for partition, group in groupby(keys, lambda key: key.partition):
            writes = [write for key in group for write in writes_of(key)]
            await _all_or_none(context.redis, partition, writes)
        games = [game for game in some if isinstance(game, SavedGame)]
        await asyncio.gather(*[_restore_game(context, game, ended, restored) for game in games])
    return restored


async def mark_complete(redis: Redis) -> None:
    await redis.call(META, "DEL", registry.RESTORING)


async def _check_target(context: Context, header: Header) -> None:
    if running := sorted({copy.service for copy in context.membership.present(now_ms())}):
        raise BackupError(f"stop the services first; running: {', '.join(running)}")
    if await context.redis.call(META, "GET", registry.RESTORING) == header.id.encode():
        return
    for partition in (META, *context.partitions):
        async for name in names_in(context.redis, partition):
            key = keys_of(partition).named(name)
            kept = is_saved_as_it_is(name) and not name.startswith("inbox:")
            if name.startswith("game:") or (kept and key not in _MADE_BY_STARTING):
                raise BackupError("this Redis holds a server's data: restore into an empty one")


async def _restore_game(
    context: Context, saved: SavedGame, ended: set[str], restored: Restored
) -> None:
    # A sound copy in the archive is never replaced: it may have had a name erased since.
    try:
        in_archive = await context.logs.archived(saved.id) is not None
    except DamagedError:
        # Even so, the file shows that a game which the backup has as running has ended.
        in_archive = saved.kind != "archived"
    if saved.kind == "archived":
        if not in_archive:
            await write_to_archive(context, saved.stored())
        restored.archived += 1
    elif in_archive and saved.id not in ended:
        restored.ended_since += 1
    elif saved.id not in ended:
        if await context.logs.live_record(saved.id) is None:
            await _all_or_none(context.redis, partition_of(saved.id), list(_writes(saved.stored())))
        restored.live += 1


def _writes(game: StoredGame) -> Iterator[Command]:
    keys = keys_of(partition_of(game.id))
    for seq, (commit, private) in enumerate(game.entries, 1):
        hidden = ("private", private) if private else ()
        yield ("XADD", keys.log(game.id), f"{seq}-0", "commit", commit, *hidden)
    yield ("HSET", keys.game(game.id), *[w for pair in game.record.fields.items() for w in pair])
    # Due at once: the table then wakes whichever service the game waits on.
    yield ("ZADD", keys.due, 0, game.id)
    if "clock" in game.record.fields:
        yield ("SADD", keys.clocks, game.id)
        # The table takes a pulse this old for an outage, and starts open clocks afresh.
        yield ("HSET", keys.pulse, "at", 0)


async def _all_or_none(redis: Redis, partition: int, writes: Sequence[Command]) -> None:
    replies = await redis.pipeline(partition, [("MULTI",), *writes, ("EXEC",)], WRITE_SECONDS)
    for reply in replies[-1]:
        if isinstance(reply, Exception):
            raise InterruptedByRedisError(f"Redis refused a write: {reply}")
