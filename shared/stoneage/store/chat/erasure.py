"""Erasing all that the chat knows of an account."""

from stoneage.history.ids import AccountId
from stoneage.store.chat import hidden, messages, mutes
from stoneage.store.redis.client import Redis


async def forget_account(redis: Redis, account: AccountId) -> None:
    """It may be run again. A mute expires by itself, and holds for the seats' tokens till then."""
    await messages.erase_account(redis, account)
    await hidden.forget(redis, account)
    await mutes.set_banned(redis, account, False)
