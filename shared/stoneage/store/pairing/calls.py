"""The keys of pairing, and calling the Functions of `lua/seeks.lua` on them."""

from typing import Any, Literal, get_args

from stoneage.rules.seats import MAX_PLAYERS, MIN_PLAYERS
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

Pace = Literal["live", "slow"]

_named = keys_of(META).named

KEYS = {
    # A hash of each seek as JSON, by its id.
    "seeks": _named("seeks"),
    # A hash from `ACCOUNT:PACE` to the id of that account's seek.
    "owners": _named("seeks:owners"),
    # A sorted set of the seeks that wait or have started, by when they lapse.
    "lapses": _named("seeks:lapses"),
    # How often a seek has entered a queue.
    "arrivals": _named("seeks:arrivals"),
    # A hash of the plan of each table that has not started yet, by its game.
    "tables": _named("seeks:tables"),
    # A sorted set of those games, by when pairing should next look at them.
    "due": _named("seeks:due"),
}
# For each pace and size, a sorted set of the seeks that wait, by when they were made.
_QUEUES = {
    f"{pace}:{players}": _named(f"seeks:queue:{pace}:{players}")
    for pace in get_args(Pace)
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
}


async def call_function(redis: Redis, function: str, **arguments: object) -> Any:
    call = FunctionCall(function)
    for key in (*KEYS.values(), *_QUEUES.values()):
        call.key(key)
    return await redis.call(META, *call.command(**KEYS, queues=_QUEUES, **arguments))
