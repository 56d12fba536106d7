"""Each table's messages: a short list that expires, and is no part of the game's log."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import orjson

from stoneage.history.ids import AccountId, GameId, partition_of
from stoneage.history.record import Record
from stoneage.history.times import format_time
from stoneage.rules.seats import SeatNumber
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Command, Redis
from stoneage.store.redis.functions import FunctionCall

MAX_MESSAGES = 200
# From a table's last message.
KEEP_SECONDS = 14 * 24 * 3600


class Sitter(NamedTuple):
    """One of the people who have had a seat. `tenure` is how many had left it before them."""

    game: GameId
    seat: SeatNumber
    tenure: int

    @classmethod
    def current(cls, game: GameId, seat: SeatNumber, record: Record) -> "Sitter":
        return cls(game, seat, record.departures(seat))

    def has_left(self, record: Record) -> bool:
        return self.tenure != record.departures(self.seat)

    def __str__(self) -> str:
        return f"{self.game}:{self.seat}:{self.tenure}"


class Message(NamedTuple):
    id: str
    author: Sitter
    account: AccountId | None
    text: str

    @property
    def at(self) -> str:
        return format_time(int(self.id))

    def account_in(self, record: Record) -> AccountId | None:
        """Its author's account, even if they wrote it as a guest and signed up afterwards."""
        if self.author.has_left(record):
            return self.account
        return record.accounts[self.author.seat] or self.account


def channel(game: GameId) -> str:
    """Any message on it means: read the chat again. Moves are announced on another."""
    return _key(game)


async def say(
    redis: Redis, author: Sitter, account: AccountId | None, text: str, attempt: str | None
) -> Message:
    """With an `attempt` that this author has used before, gives the message of that time."""
    game, call = author.game, FunctionCall("say")
    if account is not None:
        await _note_table(redis, account, game)
    command = call.command(
        chat=call.key(_key(game)),
        channel=channel(game),
        attempt=attempt and f"{author.seat}:{author.tenure}:{attempt}",
        message=orjson.dumps([author.seat, author.tenure, account, text]),
        most=MAX_MESSAGES,
        keep_seconds=KEEP_SECONDS,
    )
    return _message(game, await redis.call(partition_of(game), *command))


async def of(redis: Redis, game: GameId) -> list[Message]:
    """The oldest first."""
    entries = await redis.call(partition_of(game), "ZRANGE", _key(game), 0, -1)
    return [_message(game, entry) for entry in entries]


async def written_by(redis: Redis, account: AccountId) -> list[dict[str, Any]]:
    """For the download of an account's data."""
    return [
        {"game": game, "seat": each.author.seat, "text": each.text, "at": each.at}
        for game in await _tables_of(redis, account)
        for each in await of(redis, game)
        if each.account == account
    ]


async def erase_seats(redis: Redis, game: GameId, seats: Sequence[SeatNumber]) -> None:
    await erase(redis, game, lambda message: message.author.seat in seats)


async def erase_account(redis: Redis, account: AccountId) -> None:
    """Also what it wrote at tables that it left before the start."""
    for game in await _tables_of(redis, account):
        await erase(redis, game, lambda message: message.account == account)
    await redis.call(META, "DEL", _tables_key(account))


async def erase(redis: Redis, game: GameId, matches: Callable[[Message], bool]) -> None:
    if ids := [each.id for each in await of(redis, game) if matches(each)]:
        commands: list[Command] = [("ZREMRANGEBYSCORE", _key(game), ms, ms) for ms in ids]
        await redis.pipeline(partition_of(game), [*commands, ("SPUBLISH", channel(game), "")])


async def _note_table(redis: Redis, account: AccountId, game: GameId) -> None:
    """Others' messages keep a chat alive, so an account's list of tables has no expiry."""
    key = _tables_key(account)
    if await redis.call(META, "SADD", key, game):
        # With each new table, a few of those whose chat has expired are dropped.
        for other in await redis.call(META, "SRANDMEMBER", key, 3):
            old = GameId(other.decode())
            if old != game and not await redis.call(partition_of(old), "EXISTS", _key(old)):
                await redis.call(META, "SREM", key, old)


async def _tables_of(redis: Redis, account: AccountId) -> list[GameId]:
    found = await redis.call(META, "SMEMBERS", _tables_key(account))
    return sorted(GameId(each.decode()) for each in found)


def _message(game: GameId, entry: bytes) -> Message:
    ms, _, message = entry.split(b" ", 2)
    seat, tenure, account, text = orjson.loads(message)
    return Message(ms.decode(), Sitter(game, seat, tenure), account, text)


def _key(game: GameId) -> str:
    return keys_of(partition_of(game)).named(f"chat:{game}")


def _tables_key(account: AccountId) -> str:
    return keys_of(META).named(f"chatted:{account}")
