"""Every public key that this server has signed games with. None is ever removed."""

from stoneage.history.times import format_time
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis, pairs

SIGNING_KEYS = keys_of(META).named("signing-keys")


async def publish(redis: Redis, key: str, now_ms: int) -> None:
    # Read first. A full Redis refuses the write, and games must still be signed and archived then.
    if await redis.call(META, "ZSCORE", SIGNING_KEYS, key) is None:
        await redis.call(META, "ZADD", SIGNING_KEYS, "NX", now_ms, key)


async def published(redis: Redis) -> list[dict[str, str]]:
    """The newest first."""
    found = pairs(await redis.call(META, "ZRANGE", SIGNING_KEYS, 0, -1, "REV", "WITHSCORES"))
    return [
        {"algorithm": "ed25519", "key": key.decode(), "since": format_time(int(float(since)))}
        for key, since in found.items()
    ]
