"""What the server remembers while a browser is away at the OpenID Connect provider."""

import hashlib
from typing import Any

import orjson

from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis

KEEP_SECONDS = 15 * 60


async def keep(redis: Redis, ticket: str, facts: dict[str, Any]) -> None:
    """`ticket` is the secret in that browser's cookie."""
    await redis.call(META, "SET", _key(ticket), orjson.dumps(facts), "EX", KEEP_SECONDS)


async def read(redis: Redis, ticket: str) -> dict[str, Any]:
    """Empty for a ticket that is unknown, spent or too old."""
    return dict(orjson.loads(await redis.call(META, "GET", _key(ticket)) or "{}"))


async def spend(redis: Redis, ticket: str) -> bool:
    """True for only the first of those who try."""
    return bool(await redis.call(META, "DEL", _key(ticket)))


def _key(ticket: str) -> str:
    return keys_of(META).named(f"sessions:visit:{hashlib.sha256(ticket.encode()).hexdigest()}")
