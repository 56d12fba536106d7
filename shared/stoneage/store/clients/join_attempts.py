"""Which clients asked for a seat while it was still open."""

from stoneage.history.ids import GameId, partition_of
from stoneage.rules.seats import SeatNumber
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis

KEEP_SECONDS = 3600


async def remember(redis: Redis, game: GameId, seat: SeatNumber, client: str) -> None:
    await redis.call(partition_of(game), "SET", _key(game, seat, client), 1, "EX", KEEP_SECONDS)


async def was_made(redis: Redis, game: GameId, seat: SeatNumber, client: str) -> bool:
    return bool(await redis.call(partition_of(game), "EXISTS", _key(game, seat, client)))


def _key(game: GameId, seat: SeatNumber, client: str) -> str:
    return keys_of(partition_of(game)).named(f"joining:{game}:{seat}:{client}")
