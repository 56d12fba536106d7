"""An entry of an inbox or of the feed, and putting one in or taking one out."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.store.keys import is_game_id, keys_of, partition_of
from stoneage.store.redis import Command, Redis
from stoneage.store.requests import ReplyTo


class Message(NamedTuple):
    """Carries a commit or a request. With neither it only says: look at this game."""

    id: bytes
    game: str
    # The game's head when the entry was made, where that was known.
    hash: str | None
    commit: bytes
    request: bytes
    reply_to: ReplyTo | None
    fields: dict[bytes, bytes]

    @property
    def sent_ms(self) -> int:
        return int(self.id.partition(b"-")[0])

    def __repr__(self) -> str:
        return f"Message({self.id!r}, {self.game!r})"  # A request may hold a seed.


def unsent(game: str) -> Message:
    """Stands for the input of a write that no entry asked for."""
    return Message(b"0-1", game, None, b"", b"", None, {})


def message_of(partition: int, entry_id: bytes, fields: dict[bytes, bytes]) -> Message:
    """Raises ValueError for an entry that names no game of this partition."""
    game = fields.get(b"game", b"").decode()
    if not is_game_id(game) or partition_of(game) != partition:
        raise ValueError("the entry names no game of this partition")
    reply_to = None
    if reply := fields.get(b"reply"):
        copy, _, number = reply.decode().partition(" ")
        reply_to = ReplyTo(copy, number)
    digest = fields.get(b"hash", b"").decode() or None
    commit, request = fields.get(b"commit", b""), fields.get(b"request", b"")
    return Message(entry_id, game, digest, commit, request, reply_to, fields)


async def send(
    redis: Redis, service: str, game: str, request: str = "", reply_to: ReplyTo | None = None
) -> None:
    partition = partition_of(game)
    fields = ("game", game, "request", request, "reply", " ".join(reply_to or ()))
    await redis.call(partition, "XADD", keys_of(partition).inbox(service), "*", *fields)


def acknowledgement(partition: int, service: str, messages: Sequence[Message]) -> list[Command]:
    """The commands that take handled entries out of an inbox."""
    inbox, ids = keys_of(partition).inbox(service), [message.id for message in messages]
    return [("XACK", inbox, service, *ids), ("XDEL", inbox, *ids)] if ids else []
