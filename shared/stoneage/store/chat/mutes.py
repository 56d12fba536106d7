"""Whom moderators have silenced. It is kept in Redis, so that it holds while SQL is away.

A guest is known only by their seat, and could take another. So their mute also holds for every
guest at the address from which they last wrote. An *origin* is a keyed digest of that address.
"""

from stoneage.history.ids import AccountId
from stoneage.store.chat.messages import KEEP_SECONDS, Sitter
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Command, Redis

Speaker = AccountId | Sitter


async def mute(redis: Redis, who: Speaker, until_ms: int, now_ms: int) -> None:
    lasting = ("PX", max(1, until_ms - now_ms))
    commands: list[Command] = [("SET", key, until_ms, *lasting) for key in await _keys(redis, who)]
    if isinstance(who, Sitter):
        # Lifting the mute needs the origin, however long it lasts.
        commands.append(("PEXPIRE", _key("origin", who), lasting[1], "GT"))
    await redis.pipeline(META, commands)


async def unmute(redis: Redis, who: Speaker) -> None:
    await redis.call(META, "DEL", *await _keys(redis, who))


async def muted_until(redis: Redis, *speakers: Speaker | str) -> int | None:
    """The end of the longest mute on any of these accounts, sitters or origins."""
    found = await redis.pipeline(META, [("GET", _key("muted", each)) for each in speakers])
    return max((int(each) for each in found if each), default=None)


async def note_origin(redis: Redis, guest: Sitter, origin: str) -> None:
    """It is kept for as long as their messages, or their mute if that is longer."""
    key = _key("origin", guest)
    commands: list[Command] = [("SET", key, origin, "KEEPTTL")]
    commands += [("EXPIRE", key, KEEP_SECONDS, unless) for unless in ("NX", "GT")]
    await redis.pipeline(META, commands)


async def set_banned(redis: Redis, account: AccountId, banned: bool) -> None:
    """A ban ends an account's sessions, but it may still hold the tokens of its seats."""
    key = _key("silenced", account)
    await redis.call(META, *(("SET", key, "1") if banned else ("DEL", key)))


async def is_banned(redis: Redis, account: AccountId) -> bool:
    return bool(await redis.call(META, "EXISTS", _key("silenced", account)))


async def _keys(redis: Redis, who: Speaker) -> list[str]:
    origin = isinstance(who, Sitter) and await redis.call(META, "GET", _key("origin", who))
    return [_key("muted", each) for each in ([who, origin.decode()] if origin else [who])]


def _key(kind: str, who: Speaker | str) -> str:
    return keys_of(META).named(f"{kind}:{who}")
