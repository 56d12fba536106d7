"""Reading what the projection stores: a game's view, the lobby, and an API key's games."""

from typing import NamedTuple

from stoneage.history.ids import partition_of
from stoneage.history.record import Record
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Command, Redis, pairs


class StoredView(NamedTuple):
    seq: int
    hash: str
    views: bytes


class LobbyEntry(NamedTuple):
    created_ms: int
    record: Record
    views: bytes


class OwnedGame(NamedTuple):
    """A game in an API key's list. These sort from the oldest to the newest."""

    created_ms: int
    game: str

    @property
    def cursor(self) -> str:
        return f"{self.created_ms:013}:{self.game}"


async def record_and_view(redis: Redis, game: str) -> tuple[Record | None, StoredView | None]:
    """The record is None for a game that is not in Redis, and the view until it is projected."""
    partition = partition_of(game)
    keys = keys_of(partition)
    reads: list[Command] = [
        ("HGETALL", keys.game(game)),
        ("HMGET", keys.view(game), "seq", "hash", "views"),
    ]
    fields, (seq, digest, views) = await redis.pipeline(partition, reads)
    view = None if views is None else StoredView(int(seq), digest.decode(), views)
    return Record.from_reply(fields), view


async def lobby(redis: Redis, partition: int, limit: int) -> list[LobbyEntry]:
    """The newest games in a partition's lobby."""
    keys = keys_of(partition)
    newest = ("ZRANGE", keys.lobby, 0, limit - 1, "REV", "WITHSCORES")
    created = pairs(await redis.call(partition, *newest))
    reads: list[Command] = []
    for game in map(bytes.decode, created):
        reads += [("HGETALL", keys.game(game)), ("HGET", keys.view(game), "views")]
    replies = await redis.pipeline(partition, reads) if reads else []
    return [
        LobbyEntry(int(float(ms)), record, views)
        for ms, fields, views in zip(created.values(), replies[::2], replies[1::2], strict=True)
        if views and (record := Record.from_reply(fields))
    ]


async def owned_games(
    redis: Redis, partition: int, owner: str, before: str | None, limit: int
) -> list[OwnedGame]:
    """An API key's newest games in a partition that are older than the cursor `before`."""
    # Members start with `OWNER:`, and `;` is the character after `:`, so it bounds them all.
    newest = f"({owner}:{before}" if before else f"({owner};"
    query = ("ZREVRANGEBYLEX", keys_of(partition).owned, newest, f"[{owner}:", "LIMIT", 0, limit)
    members = [member.decode().rsplit(":", 2) for member in await redis.call(partition, *query)]
    return [OwnedGame(int(created_ms), game) for _, created_ms, game in members]


def updates_channel(game: str) -> str:
    """The pub/sub channel on which the projection announces a game's new views."""
    return keys_of(partition_of(game)).updates(game)
