"""Copying a server while its games go on. Each game is saved as it stood at one commit."""

import asyncio
import secrets
from dataclasses import dataclass, field
from itertools import islice

from redis.crc import key_slot

from stoneage.archive.files import ArchiveError
from stoneage.backup.errors import InterruptedByRedisError
from stoneage.backup.file_format import BackupWriter, End, Header, SavedGame
from stoneage.backup.keyspace import names_in, read_keys
from stoneage.history.ids import is_game_id
from stoneage.history.times import format_time
from stoneage.runtime.context import Context, now_ms
from stoneage.store.deployment import registry
from stoneage.store.keys import META, keys_of, tag

READS_AT_ONCE = 16


@dataclass
class Saved:
    header: Header
    live: int = 0
    archived: int = 0
    # Games that Redis knows of, and that must therefore turn up there or in the archive.
    missing: set[str] = field(default_factory=set)
    unreadable: list[str] = field(default_factory=list)


async def save(context: Context, backup: BackupWriter, with_archive: bool) -> Saved:
    saved = Saved(await _header(context))
    backup.add(saved.header)
    for partition in (META, *context.partitions):
        before = await _whereabouts(context, partition)
        await _save_partition(context, partition, backup, saved)
        if await _whereabouts(context, partition) != before:
            raise InterruptedByRedisError("Redis failed over or restarted meanwhile: try again")
    # Games only ever move from Redis to the archive, so in this order none is missed.
    if with_archive:
        await _save_archive(context, backup, saved)
    else:
        saved.missing.clear()
    backup.add(End(partitions=(await registry.membership(context.redis)).partitions))
    return saved


async def _header(context: Context) -> Header:
    given, signing_key = context.settings.secret, context.settings.signing_key
    stored = await context.redis.call(META, "GET", registry.SECRET)
    return Header(
        id=secrets.token_hex(8),
        at=format_time(now_ms()),
        secret=given.get_secret_value() if given else stored and stored.decode(),
        secret_in_redis=given is None and stored is not None,
        signing_key=signing_key.get_secret_value() if signing_key else None,
    )


async def _save_partition(
    context: Context, partition: int, backup: BackupWriter, saved: Saved
) -> None:
    names = {name async for name in names_in(context.redis, partition)}
    # Keys before games, so that no key tells of a commit that the saved game lacks.
    async for key in read_keys(context.redis, partition, names):
        backup.add(key)
    games = filter(is_game_id, (name[5:] for name in names if name.startswith("game:")))
    while some := list(islice(games, READS_AT_ONCE)):
        found = await asyncio.gather(*map(context.logs.live, some))
        for game, stored in zip(some, found, strict=True):
            if stored is not None:
                backup.add(SavedGame.of("live", stored))
                saved.live += 1
            elif await context.redis.call(partition, "HGET", keys_of(partition).game(game), "hash"):
                saved.missing.add(game)


async def _save_archive(context: Context, backup: BackupWriter, saved: Saved) -> None:
    async def save_one(game: str) -> None:
        try:
            if stored := await context.logs.archived(game):
                backup.add(SavedGame.of("archived", stored))
                saved.archived += 1
        except ArchiveError as error:
            saved.unreadable.append(str(error))
        saved.missing.discard(game)

    games = context.archive.games()
    while some := await asyncio.to_thread(lambda: list(islice(games, READS_AT_ONCE))):
        await asyncio.gather(*map(save_one, some))


async def _whereabouts(context: Context, partition: int) -> str:
    """The Redis process that holds a partition. A scan is whole only if that does not change."""
    redis = context.redis
    await redis.forget(partition)
    text = (await redis.call(partition, "INFO", "server", "cluster")).decode()
    info = dict(line.split(":", 1) for line in text.splitlines() if ":" in line)
    if info.get("cluster_enabled") == "1":
        leaving = b"[%d->-" % key_slot(tag(partition).encode())
        if leaving in await redis.call(partition, "CLUSTER", "NODES"):
            raise InterruptedByRedisError("a slot is moving to another node: try again later")
    return f"{await redis.primary(partition)} {info.get('run_id')}"
