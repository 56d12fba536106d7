"""Which game each `Idempotency-Key` has created."""

from typing import NamedTuple

from stoneage.history.ids import GameId
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis

KEEP_SECONDS = 24 * 3600


class Creation(NamedTuple):
    # A digest of the request's body.
    fingerprint: str
    game: GameId


async def find(redis: Redis, key_digest: str) -> Creation | None:
    return _parsed(await redis.call(META, "GET", _key(key_digest)))


async def reserve(redis: Redis, key_digest: str, creation: Creation) -> Creation:
    """Stores `creation` unless the key has one already, and gives the one that is stored."""
    value = f"{creation.fingerprint} {creation.game}"
    earlier = await redis.call(
        META, "SET", _key(key_digest), value, "NX", "GET", "EX", KEEP_SECONDS
    )
    return _parsed(earlier) or creation


def _key(key_digest: str) -> str:
    return keys_of(META).named(f"idempotency:{key_digest}")


def _parsed(stored: bytes | None) -> Creation | None:
    if stored is None:
        return None
    fingerprint, game = stored.decode().split()
    return Creation(fingerprint, GameId(game))
