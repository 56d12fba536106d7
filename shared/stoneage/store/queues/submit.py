"""Putting moves into the inbox of whichever service holds their games."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from stoneage.catalog import INBOXES
from stoneage.history.commit import canonical
from stoneage.history.ids import GameId
from stoneage.rules.causes import Answer
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

Routing = Literal[b"queued", b"closed", b"revoked", b"limited"]


class Submission(NamedTuple):
    game: GameId
    answer: Answer
    # How often the seat's token had been replaced when the sender's was issued. None for a bot.
    reissues: int | None = None
    reply: str = ""


async def submit(
    redis: Redis, partition: int, moves: Sequence[Submission], window: int = 0, most_tries: int = 0
) -> list[Routing]:
    """Says for each move whether it was queued, or why not.

    A seat may try `most_tries` moves for each commit in each `window`, a numbered span of time.
    """
    keys, call = keys_of(partition), FunctionCall("submit")
    command = call.command(
        inboxes={service: call.key(keys.inbox(service)) for service in INBOXES},
        window=window,
        max_attempts=most_tries,
        moves=[
            {
                "game": game,
                "record": call.key(keys.game(game)),
                "decision": str(answer.decision),
                "seat": answer.seat,
                "reissues": reissues,
                "request": canonical(answer),
                "reply_to": reply_to,
            }
            for game, answer, reissues, reply_to in moves
        ],
    )
    routings: list[Routing] = await redis.call(partition, *command)
    return routings
