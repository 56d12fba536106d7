"""Platforms' API keys. A key is 256 random bits, so a plain hash keeps it as safe as a slow one."""

import hashlib
import hmac
import re
import secrets
from typing import NamedTuple

import orjson

from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis, pairs

PREFIX = "key_"
API_KEYS = keys_of(META).named("api-keys")

_KEY = re.compile(rf"{PREFIX}([0-9a-f]{{12}})_[0-9a-f]{{64}}")


class ApiKey(NamedTuple):
    """`id` is public, is the owner of the key's games and webhooks, and outlasts a rotation."""

    id: str
    name: str
    created_ms: int


async def add(redis: Redis, name: str, now_ms: int) -> str:
    return await renew(redis, ApiKey(secrets.token_hex(6), name, now_ms))


async def renew(redis: Redis, known: ApiKey) -> str:
    """Returns a new secret key, of which only a hash is stored. Any earlier one stops working."""
    key = f"{PREFIX}{known.id}_{secrets.token_hex(32)}"
    stored = {"name": known.name, "created_ms": known.created_ms, "sha256": _digest(key)}
    await redis.call(META, "HSET", API_KEYS, known.id, orjson.dumps(stored))
    return key


async def identify(redis: Redis, key: str) -> str | None:
    """The key's id; None if it is unknown or revoked."""
    if (found := _KEY.fullmatch(key)) is None:
        return None
    stored = await redis.call(META, "HGET", API_KEYS, found[1])
    valid = stored and hmac.compare_digest(orjson.loads(stored)["sha256"], _digest(key))
    return found[1] if valid else None


async def listed(redis: Redis) -> list[ApiKey]:
    """The oldest first."""
    keys = []
    for key_id, text in pairs(await redis.call(META, "HGETALL", API_KEYS)).items():
        stored = orjson.loads(text)
        keys.append(ApiKey(key_id.decode(), stored["name"], stored["created_ms"]))
    return sorted(keys, key=lambda key: key.created_ms)


async def revoke(redis: Redis, key_id: str) -> None:
    await redis.call(META, "HDEL", API_KEYS, key_id)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
