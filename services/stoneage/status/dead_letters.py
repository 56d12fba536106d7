"""Dead letters: listing, retrying and discarding them."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, NamedTuple

import orjson

from stoneage.catalog import SERVICES
from stoneage.history.ids import is_game_id, partition_of
from stoneage.history.times import format_time
from stoneage.runtime.context import Context
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis, pairs

PAGE = 200


class Letter(NamedTuple):
    partition: int
    entry: str
    service: str
    error: str
    # What the service was sent. A request may hold a seed, a nonce or a name: never show this.
    fields: dict[str, str]

    @property
    def id(self) -> str:
        return f"{self.partition}:{self.entry}"

    @property
    def game(self) -> str | None:
        game = self.fields.get("game", "")
        return game if is_game_id(game) and partition_of(game) == self.partition else None

    @property
    def can_be_retried(self) -> bool:
        return self.game is not None and self.service in SERVICES

    def shown(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "at": format_time(int(self.entry.partition("-")[0])),
            "service": self.service,
            "game": self.game,
            "error": self.error,
        }


async def letters(context: Context) -> AsyncIterator[Letter]:
    """Oldest first in each partition. One that is buried meanwhile is left out."""
    for partition in context.partitions:
        dead, after = keys_of(partition).dead, b"-"
        for newest, _ in await context.redis.call(
            partition, "XREVRANGE", dead, "+", "-", "COUNT", 1
        ):
            while page := await context.redis.call(
                partition, "XRANGE", dead, after, newest, "COUNT", PAGE
            ):
                for entry, flat in page:
                    yield _letter(partition, entry, pairs(flat))
                after = b"(" + page[-1][0]


async def retry(redis: Redis, letter: Letter) -> None:
    """Sent before it is removed: a service takes the same entry twice without harm."""
    # Nobody waits for the reply any more, and the game's head may have moved.
    kept = [(name, text) for name, text in letter.fields.items() if name not in ("reply", "hash")]
    inbox = keys_of(letter.partition).inbox(letter.service)
    await redis.call(
        letter.partition, "XADD", inbox, "*", *[word for pair in kept for word in pair]
    )
    await discard(redis, letter)


async def discard(redis: Redis, letter: Letter) -> None:
    await redis.call(letter.partition, "XDEL", keys_of(letter.partition).dead, letter.entry)


def _letter(partition: int, entry: bytes, stored: dict[bytes, bytes]) -> Letter:
    fields: dict[str, str] = {}
    with suppress(ValueError, AttributeError):
        fields = {name: str(text) for name, text in orjson.loads(stored.get(b"entry", b"")).items()}
    service, error = (
        stored.get(name, b"").decode(errors="replace") for name in (b"service", b"error")
    )
    return Letter(partition, entry.decode(), service, error, fields)
