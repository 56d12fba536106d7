"""Sessions. They are in Redis, so that a game goes on while the database is away.

A token names its holder, and has 256 random bits. Only its hash is stored, as the session's id.
"""

import hashlib
import re
import secrets
from typing import Any, NamedTuple

from stoneage.history.ids import AccountId
from stoneage.store.backup.keyspace import scan_names
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

PREFIX = "session_"
# Carries the id of a holder whose sessions have changed.
CHANGES = keys_of(META).named("sessions")
NOTE_USE_EVERY_MS = 300_000

_TOKEN = re.compile(rf"{PREFIX}([\w-]{{1,64}})_[0-9a-f]{{64}}", re.ASCII)


class Session(NamedTuple):
    id: str
    account: AccountId
    name: str
    created_ms: int = 0


class Terms(NamedTuple):
    """How long a session lasts unused and at all, and how many one holder may have."""

    idle_seconds: int
    lifetime_seconds: int
    most: int


class Listed(NamedTuple):
    id: str
    created_ms: int
    used_ms: int
    expires_ms: int
    device: str


class Use(NamedTuple):
    """Unless a change is announced, the session needs no other look for `good_for_ms`."""

    session: Session
    good_for_ms: int


async def start(redis: Redis, account: AccountId, name: str, terms: Terms, device: str = "") -> str:
    """Gives the token."""
    token = f"{PREFIX}{account}_{secrets.token_hex(32)}"
    await _call(
        redis,
        "start_session",
        account,
        id=id_of(token),
        name=name,
        device=device,
        idle_ms=terms.idle_seconds * 1000,
        lifetime_ms=terms.lifetime_seconds * 1000,
        most=terms.most,
    )
    return token


def id_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def holder_of(token: str) -> AccountId | None:
    """Whose the token claims to be. None if it does not look like a session's."""
    found = _TOKEN.fullmatch(token)
    return AccountId(found[1]) if found else None


async def find(redis: Redis, token: str) -> Session | None:
    """None if it is unknown, has expired or was ended."""
    account = holder_of(token)
    found = await use(redis, account, id_of(token)) if account else None
    return found.session if found else None


async def use(redis: Redis, account: AccountId, session_id: str) -> Use | None:
    found = await _call(
        redis, "use_session", account, id=session_id, note_use_every_ms=NOTE_USE_EVERY_MS
    )
    if not found:
        return None
    name, created_ms, good_for_ms = found
    return Use(Session(session_id, account, name.decode(), created_ms), good_for_ms)


async def listed(redis: Redis, account: AccountId) -> list[Listed]:
    """The last used first."""
    rows = await _call(redis, "list_sessions", account)
    return [
        Listed(session_id.decode(), created, used, expires, device.decode())
        for session_id, created, used, expires, device in rows
    ]


async def end(redis: Redis, account: AccountId, session_id: str) -> bool:
    """False if the account has no such session."""
    return bool(await _call(redis, "end_sessions", account, only=session_id))


async def end_all(redis: Redis, account: AccountId, spare: str | None = None) -> int:
    """Ends all but the one with the id `spare`, and gives their number."""
    return int(await _call(redis, "end_sessions", account, spare=spare))


async def end_everyones(redis: Redis) -> None:
    async for name in scan_names(redis, META):
        if found := re.fullmatch("sessions:([^:]+)", name):
            await end_all(redis, AccountId(found[1]))


async def rename(redis: Redis, account: AccountId, name: str) -> None:
    await _call(redis, "rename_sessions", account, name=name)


async def _call(redis: Redis, function: str, holder: str, **arguments: object) -> Any:
    call = FunctionCall(function)
    key = call.key(keys_of(META).named(f"sessions:{holder}"))
    command = call.command(sessions=key, channel=CHANGES, holder=holder, **arguments)
    return await redis.call(META, *command)
