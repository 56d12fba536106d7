"""Where a gateway listens. A server with no public URL builds its mails' links from that."""

from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis

_KEY = keys_of(META).named("notices:gateway")


async def announce(redis: Redis, address: str) -> None:
    if await read(redis) != address:
        await redis.call(META, "SET", _KEY, address)


async def read(redis: Redis) -> str | None:
    address: bytes | None = await redis.call(META, "GET", _KEY)
    return address.decode() if address else None
