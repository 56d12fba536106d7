"""Dead letters, the entries that a service could not handle: adding, listing and retrying them."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import NamedTuple

import orjson
from pydantic import ValidationError

from stoneage.catalog import SERVICES
from stoneage.history.ids import GameId, is_game_id, partition_of
from stoneage.store.keys import keys_of
from stoneage.store.queues.consumer_groups import ConsumerGroup
from stoneage.store.queues.inbox import RawEntry
from stoneage.store.queues.requests import REQUEST, Check, TimeUp
from stoneage.store.redis.client import Redis, pairs
from stoneage.store.redis.functions import FunctionCall

PAGE = 200
# A dead letter keeps at most this much of its entry.
MAX_FIELDS = 16
MAX_NAME_BYTES = 64
MAX_VALUE_BYTES = 16_384


class DeadLetter(NamedTuple):
    partition: int
    entry_id: str
    service: str
    error: str
    # What the service was sent. A request may hold a seed, a nonce or a name: never show this.
    fields: dict[str, str]

    @property
    def id(self) -> str:
        return f"{self.partition}:{self.entry_id}"

    @property
    def at_ms(self) -> int:
        return int(self.entry_id.partition("-")[0])

    @property
    def game(self) -> GameId | None:
        game = self.fields.get("game", "")
        return game if is_game_id(game) and partition_of(game) == self.partition else None

    @property
    def can_be_retried(self) -> bool:
        return self.game is not None and self.service in SERVICES


async def add(redis: Redis, group: ConsumerGroup, entry: RawEntry, error: str) -> bool:
    """Makes a dead letter of an entry and acknowledges the entry, in one step.

    Gives False, and makes none, for a reminder about a game that has a dead letter already.
    """

    def text(data: bytes, limit: int) -> str:
        return data[:limit].decode(errors="replace")

    kept = {
        text(name, MAX_NAME_BYTES): text(value, MAX_VALUE_BYTES)
        for name, value in list(entry.fields.items())[:MAX_FIELDS]
    }
    keys, call, game = keys_of(group.partition), FunctionCall("dead_letter"), kept.get("game", "")
    command = call.command(
        source={"stream": call.key(group.stream), "group": group.name, "keep": group.reads_feed},
        dead_letters=call.key(keys.dead),
        latest=call.key(keys.named(f"dead:{game}")) if is_game_id(game) else None,
        is_reminder=_is_reminder(kept),
        entry_id=entry.id,
        entry_json=orjson.dumps(kept),
        error=error,
    )
    return bool(await redis.call(group.partition, *command))


async def listed(redis: Redis, partitions: Iterable[int]) -> AsyncIterator[DeadLetter]:
    """Oldest first in each partition. One that is added during the listing is left out."""
    for partition in partitions:
        stream, after = keys_of(partition).dead, b"-"
        for newest, _ in await redis.call(partition, "XREVRANGE", stream, "+", "-", "COUNT", 1):
            while page := await redis.call(
                partition, "XRANGE", stream, after, newest, "COUNT", PAGE
            ):
                for entry_id, flat in page:
                    yield _parsed(partition, entry_id, pairs(flat))
                after = b"(" + page[-1][0]


async def retry(redis: Redis, letter: DeadLetter) -> None:
    """Sends it and then removes it. If that is cut short, handling it twice does no harm."""
    # Nobody waits for the reply any more, and the game's latest hash may have changed.
    kept = [(name, text) for name, text in letter.fields.items() if name not in ("reply", "hash")]
    inbox = keys_of(letter.partition).inbox(letter.service)
    await redis.call(
        letter.partition, "XADD", inbox, "*", *[word for pair in kept for word in pair]
    )
    await discard(redis, letter)


async def discard(redis: Redis, letter: DeadLetter) -> None:
    await redis.call(letter.partition, "XDEL", keys_of(letter.partition).dead, letter.entry_id)


def _is_reminder(fields: dict[str, str]) -> bool:
    """Whether the table sends such an entry again and again, until its game goes on."""
    if "commit" in fields or "request" not in fields:
        return False
    with suppress(ValidationError):
        return not fields["request"] or isinstance(
            REQUEST.validate_json(fields["request"]), Check | TimeUp
        )
    return False


def _parsed(partition: int, entry_id: bytes, stored: dict[bytes, bytes]) -> DeadLetter:
    fields: dict[str, str] = {}
    with suppress(ValueError, AttributeError):
        fields = {name: str(text) for name, text in orjson.loads(stored.get(b"entry", b"")).items()}
    service, error = (
        stored.get(name, b"").decode(errors="replace") for name in (b"service", b"error")
    )
    return DeadLetter(partition, entry_id.decode(), service, error, fields)
