"""Each account's recent days off. They are in Redis, so that the table needs no database."""

from collections.abc import Collection

import orjson

from stoneage.history.days_off import YEAR_MS, Period, Periods
from stoneage.history.ids import AccountId
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall


def _key(account: AccountId) -> str:
    return keys_of(META).named(f"days_off:{account}")


def _stored(periods: Periods) -> bytes:
    return orjson.dumps([tuple(period) for period in periods])


async def of_accounts(redis: Redis, accounts: Collection[AccountId]) -> dict[AccountId, Periods]:
    found = await redis.call(META, "MGET", *map(_key, accounts)) if accounts else []
    return {
        account: tuple(Period(*each) for each in orjson.loads(text or b"[]"))
        for account, text in zip(accounts, found, strict=True)
    }


async def of_account(redis: Redis, account: AccountId) -> Periods:
    return (await of_accounts(redis, [account]))[account]


async def replace(redis: Redis, account: AccountId, old: Periods, new: Periods) -> bool:
    """False if they are no longer `old`. The key expires once none of them counts."""
    call = FunctionCall("replace_days_off")
    command = call.command(
        key=call.key(_key(account)),
        old=_stored(old),
        new=_stored(new),
        expires_ms=str(new[-1].until_ms + YEAR_MS),
    )
    return bool(await redis.call(META, *command))


async def forget(redis: Redis, account: AccountId) -> None:
    await redis.call(META, "DEL", _key(account))
