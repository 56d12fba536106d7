"""The games in Redis in which an account has a seat, and giving it a guest's seat."""

from collections.abc import Iterable, Mapping

from stoneage.history.ids import AccountId, GameId, partition_of
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall


async def games_of(redis: Redis, partitions: Iterable[int], account: AccountId) -> list[GameId]:
    """With a seat that it holds or that is reserved for it. Some may have ended."""
    # Members start with `ACCOUNT:`, and `;` is the character after `:`, so it bounds them all.
    span = (f"[{account}:", f"({account};", "BYLEX")
    return [
        GameId(member.decode().rpartition(":")[2])
        for partition in partitions
        for member in await redis.call(partition, "ZRANGE", keys_of(partition).seated, *span)
    ]


async def assign(redis: Redis, game: GameId, revision: int, changes: Mapping[str, str]) -> bool:
    """Writes an account into a record. False if that has left Redis, or has another revision."""
    partition, call = partition_of(game), FunctionCall("assign_seat")
    keys = keys_of(partition)
    command = call.command(
        game=game,
        record=call.key(keys.game(game)),
        seated=call.key(keys.seated),
        unrecorded=call.key(keys.unrecorded),
        channel=keys.updates(game),
        revision=revision,
        changes=dict(changes),
    )
    return bool(await redis.call(partition, *command))
