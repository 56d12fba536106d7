"""Putting moves into the inbox of whichever service holds their games."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from stoneage.history.commit import canonical
from stoneage.rules.causes import Answer
from stoneage.store.keys import INBOXES, keys_of
from stoneage.store.redis import functions
from stoneage.store.redis.client import Command, Word

Routing = Literal[b"queued", b"closed", b"revoked", b"limited"]


class Submission(NamedTuple):
    game: str
    answer: Answer
    # Of the token that sent it. A bot has none, and is not limited.
    reissues: int | None = None
    reply: str = ""


def submission(
    partition: int, moves: Sequence[Submission], window: int = 0, most_tries: int = 0
) -> Command:
    """A command that answers with a `Routing` for each move."""
    keys = keys_of(partition)
    touched = [keys.inbox(service) for service in INBOXES]
    args: list[Word] = [window, most_tries]
    for game, answer, reissues, reply in moves:
        touched.append(keys.game(game))
        token = "" if reissues is None else reissues
        args += (game, answer.decision, answer.seat, token, canonical(answer), reply)
    return functions.fcall("submit", touched, args)
