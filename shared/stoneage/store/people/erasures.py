"""Erasures that are under way. They are in backups, so that a restore finishes them too."""

from typing import NamedTuple

from stoneage.history.ids import AccountId, GameId
from stoneage.rules.seats import SeatNumber
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis

ENTRIES_A_READ = 200

# Sorted sets, each by when a member is next due.
_ACCOUNTS = keys_of(META).named("erasures:accounts")
_SEATS = keys_of(META).named("erasures:seats")
# Exists while Redis's files may still hold something that was erased.
_IN_FILES = keys_of(META).named("erasures:in-files")


class Seat(NamedTuple):
    game: GameId
    seat: SeatNumber

    @property
    def member(self) -> str:
        return f"{self.game}:{self.seat}"


async def add_account(redis: Redis, account: AccountId, due_ms: int) -> None:
    await redis.call(META, "ZADD", _ACCOUNTS, due_ms, account)


async def due_accounts(redis: Redis, now_ms: int) -> list[AccountId]:
    return [AccountId(member) for member in await _due(redis, _ACCOUNTS, now_ms)]


async def finish_account(redis: Redis, account: AccountId) -> None:
    await note_in_files(redis)
    await redis.call(META, "ZREM", _ACCOUNTS, account)


async def note_in_files(redis: Redis) -> None:
    await redis.call(META, "SET", _IN_FILES, 1)


async def take_files_to_rewrite(redis: Redis) -> bool:
    return bool(await redis.call(META, "DEL", _IN_FILES))


async def add_seat(redis: Redis, seat: Seat, due_ms: int) -> None:
    """For audit, which alone may write the archive."""
    await redis.call(META, "ZADD", _SEATS, due_ms, seat.member)


async def due_seats(redis: Redis, now_ms: int) -> list[Seat]:
    parts = [member.partition(":") for member in await _due(redis, _SEATS, now_ms)]
    return [Seat(GameId(game), SeatNumber(int(seat))) for game, _, seat in parts]


async def finish_seat(redis: Redis, seat: Seat) -> None:
    await redis.call(META, "ZREM", _SEATS, seat.member)


async def is_waiting(redis: Redis, seat: Seat) -> bool:
    return await redis.call(META, "ZSCORE", _SEATS, seat.member) is not None


async def _due(redis: Redis, key: str, now_ms: int) -> list[str]:
    found = await redis.call(META, "ZRANGEBYSCORE", key, 0, now_ms, "LIMIT", 0, ENTRIES_A_READ)
    return [member.decode() for member in found]
