"""What an account has been mailed of its live games, whose turns come too often for a mail each."""

from collections.abc import Sequence

from stoneage.history.ids import AccountId
from stoneage.store.keys import keys_of
from stoneage.store.notices.notice import Notice
from stoneage.store.partitions import META
from stoneage.store.redis.client import Command, Redis

REMEMBER_SECONDS = 3600


async def repeats(redis: Redis, account: AccountId, notices: Sequence[Notice]) -> set[Notice]:
    """Those of a live game whose kind was mailed for that game within the hour."""
    if not (live := [notice for notice in notices if notice.live]):
        return set()
    found = await redis.call(META, "MGET", *(_key(account, notice) for notice in live))
    return {notice for notice, mailed in zip(live, found, strict=True) if mailed}


async def remember(redis: Redis, account: AccountId, sent: Sequence[Notice]) -> None:
    commands: list[Command] = [
        ("SET", _key(account, notice), 1, "EX", REMEMBER_SECONDS) for notice in sent if notice.live
    ]
    if commands:
        await redis.pipeline(META, commands)


def _key(account: AccountId, notice: Notice) -> str:
    return keys_of(META).named(f"notices:mailed:{account}:{notice.key}")
