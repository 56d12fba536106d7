"""The marks by which a deployment knows its own archive, database, secret and signing key."""

import asyncio
import hmac
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import NamedTuple

from stoneage.store.deployment.registry import SECRET
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Command, Redis, pairs

# No release copies a key under `copies` into a backup, or minds one in the target of a restore. So
# a restore by release 0.1.0, which marks no new archive, leaves a Redis that is unmarked too.
MARKS = keys_of(META).named("copies:marks")
LOCK = keys_of(META).named("copies:marking")
LOCK_MS = 10_000
LOCK_POLL_SECONDS = 0.02

# Where a secret or a signing key comes from: its setting, or the deployment has made or derived it.
GIVEN, OWN = "given", "own"


class Marks(NamedTuple):
    """Each is empty until a service that uses that part has started."""

    # The id that the archive carries too.
    id: str = ""
    # An id that is being written to the archive. Whoever does so may die before setting `id`.
    offered_id: str = ""
    # Where the archive was when it was marked. It is only for messages: an archive may move.
    archive: str = ""
    last_archived: str = ""
    secret_fingerprint: str = ""
    secret_source: str = ""
    signing_key_source: str = ""
    # The id of the database, once something has been stored in it.
    database: str = ""
    # Not a mark, but read with them: the secret that a server made for itself.
    stored_secret: str = ""

    @property
    def expected_fingerprint(self) -> str:
        """A restore by release 0.1.0 replaces the stored secret, and leaves the marks."""
        if self.secret_source == OWN and self.stored_secret:
            return fingerprint(self.stored_secret)
        return self.secret_fingerprint

    def __repr__(self) -> str:
        return f"Marks(id={self.id!r})"


def fingerprint(secret: str) -> str:
    return hmac.digest(secret.encode(), b"fingerprint", "sha256")[:16].hex()


def new_id() -> str:
    return secrets.token_hex(16)


async def read(redis: Redis) -> Marks:
    flat, stored = await redis.pipeline(META, [("HGETALL", MARKS), ("GET", SECRET)])
    found = pairs([word.decode() for word in flat]) | {"stored_secret": (stored or b"").decode()}
    return Marks(*(found.get(name, "") for name in Marks._fields))


async def write(redis: Redis, **marks: str) -> None:
    """An empty value removes a mark."""
    commands: list[Command] = []
    for name, value in marks.items():
        if name == "stored_secret":
            commands.append(("SET", SECRET, value) if value else ("DEL", SECRET))
        else:
            commands.append(("HSET", MARKS, name, value) if value else ("HDEL", MARKS, name))
    await redis.pipeline(META, commands)


async def write_missing(redis: Redis, marks: Mapping[str, str]) -> None:
    commands: list[Command] = [
        ("SET", SECRET, value, "NX") if name == "stored_secret" else ("HSETNX", MARKS, name, value)
        for name, value in marks.items()
    ]
    await redis.pipeline(META, commands)


@asynccontextmanager
async def locked(redis: Redis) -> AsyncIterator[None]:
    """So that of two copies that start at once, the second is held to what the first has marked."""
    holder = secrets.token_hex(8)
    while not await redis.call(META, "SET", LOCK, holder, "NX", "PX", LOCK_MS):  # noqa: ASYNC110
        await asyncio.sleep(LOCK_POLL_SECONDS)
    try:
        yield
    finally:
        if await redis.call(META, "GET", LOCK) == holder.encode():
            await redis.call(META, "DEL", LOCK)
