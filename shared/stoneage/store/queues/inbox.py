"""An entry of an inbox or of the feed, and putting one in or taking one out."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import orjson

from stoneage.history.ids import is_game_id, partition_of
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Command, Redis


class StreamEntry(NamedTuple):
    """Carries a commit or a request. With neither it only says: look at this game."""

    id: bytes
    game: str
    # The game's head when the entry was made, where that was known.
    hash: str | None
    commit: bytes
    request: bytes
    # The process that waits for an answer, a space, and which of its questions this is.
    reply_to: bytes
    fields: dict[bytes, bytes]

    @property
    def sent_ms(self) -> int:
        return int(self.id.partition(b"-")[0])

    def answer(self, reply: Mapping[str, object] | None) -> tuple[bytes, bytes]:
        """The process to tell, if any, and the line that tells it."""
        if reply is None or not self.reply_to:
            return b"", b""
        copy, _, number = self.reply_to.partition(b" ")
        return copy, b"%b %b" % (number, orjson.dumps(reply))

    def __repr__(self) -> str:
        return f"StreamEntry({self.id!r}, {self.game!r})"  # A request may hold a seed.


def unsent(game: str) -> StreamEntry:
    """Stands for the input of a write that no entry asked for."""
    return StreamEntry(b"0-1", game, None, b"", b"", b"", {})


def message_of(partition: int, entry_id: bytes, fields: dict[bytes, bytes]) -> StreamEntry:
    """Raises ValueError for an entry that names no game of this partition."""
    field = fields.get
    return StreamEntry(
        entry_id,
        _game_in(partition, field(b"game", b"")),
        field(b"hash", b"").decode() or None,
        field(b"commit", b""),
        field(b"request", b""),
        field(b"reply", b""),
        fields,
    )


@lru_cache(maxsize=4096)
def _game_in(partition: int, named: bytes) -> str:
    game = named.decode()
    if not is_game_id(game) or partition_of(game) != partition:
        raise ValueError("the entry names no game of this partition")
    return game


async def send(
    redis: Redis, service: str, game: str, request: str = "", reply_to: str = ""
) -> None:
    partition = partition_of(game)
    fields = ("game", game, "request", request, "reply", reply_to)
    await redis.call(partition, "XADD", keys_of(partition).inbox(service), "*", *fields)


async def acknowledge(
    redis: Redis, partition: int, service: str, entries: Sequence[StreamEntry]
) -> None:
    """Takes handled entries out of an inbox."""
    if entries:
        await redis.pipeline(partition, acknowledgement(partition, service, entries))


def acknowledgement(partition: int, service: str, messages: Sequence[StreamEntry]) -> list[Command]:
    """The commands that take handled entries out of an inbox."""
    inbox, ids = keys_of(partition).inbox(service), [message.id for message in messages]
    return [("XACK", inbox, service, *ids), ("XDEL", inbox, *ids)] if ids else []
