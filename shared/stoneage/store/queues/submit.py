"""Putting moves into the inbox of whichever service holds their games."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from stoneage.catalog import INBOXES
from stoneage.history.commit import canonical
from stoneage.rules.causes import Answer
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Command, Redis
from stoneage.store.redis.functions import FunctionCall

Routing = Literal[b"queued", b"closed", b"revoked", b"limited"]


class Submission(NamedTuple):
    game: str
    answer: Answer
    # How often the seat's token had been replaced when the sender's was issued. None for a bot.
    reissues: int | None = None
    reply: str = ""


def submission(
    partition: int, moves: Sequence[Submission], window: int = 0, most_tries: int = 0
) -> Command:
    """A command that answers with a `Routing` for each move.

    A seat may try `most_tries` moves for each commit in each `window`, a numbered span of time.
    """
    keys, call = keys_of(partition), FunctionCall("submit")
    return call.command(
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


async def submit(redis: Redis, partition: int, moves: Sequence[Submission]) -> None:
    """For bots, which have no rate limit and wait for no answer."""
    await redis.call(partition, *submission(partition, moves))
