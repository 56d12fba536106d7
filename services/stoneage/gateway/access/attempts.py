"""Limits on guessing passwords.

Wrong ones are counted for the address, for the account at that address, and for the account at all
the addresses from which it has not signed in before. So a stranger can never shut its owner out
at home, and elsewhere only while they keep at it.
"""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.ids import AccountId
from stoneage.runtime.context import Context, now_ms
from stoneage.store.people import attempts

WINDOW_MS = 15 * 60_000
# How many addresses can use up their tries on one account before all new addresses must wait.
ADDRESSES_FOR_AN_ACCOUNT = 5


@asynccontextmanager
async def attempt(context: Context, address: str, target: str | None) -> AsyncIterator[None]:
    """Counts as wrong if a Problem is raised. `target` stands for the account that is tried.

    It is counted first and taken back afterwards, so that many at once cannot pass the limit.
    """
    redis, settings = context.redis, context.settings
    limits = {f"from:{address}": settings.password_tries_per_address}
    if target is not None:
        limits[f"on:{target}:{address}"] = settings.password_tries
        if not await attempts.is_known(redis, target, address, now_ms()):
            limits[f"on:{target}"] = settings.password_tries * ADDRESSES_FOR_AN_ACCOUNT
    counted = []
    for counter, most in limits.items():
        counted.append(counter)
        count, left_ms = await attempts.count(redis, counter, WINDOW_MS)
        if count > most:
            # One pupil who keeps trying must not use up the tries of the whole school.
            await attempts.take_back(redis, counted)
            raise Problem(ErrorCode.TOO_MANY_ATTEMPTS, retry_after=math.ceil(left_ms / 1000) or 1)
    try:
        yield
    except Problem:
        raise
    except Exception:
        await attempts.take_back(redis, counted)
        raise
    await attempts.take_back(redis, counted)


async def lift_limits(context: Context, address: str, account: AccountId) -> None:
    """For an owner who has reset a forgotten password, and may have used up their tries on it."""
    await attempts.forget(context.redis, f"on:{account}:{address}")
    await attempts.remember(context.redis, account, address, now_ms())
