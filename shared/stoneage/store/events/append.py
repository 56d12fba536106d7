"""The one write path: what a service makes of each input, applied in a single call."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from stoneage.history.game import Game
from stoneage.history.writing import Step
from stoneage.rules.holder import holder
from stoneage.store.keys import INBOXES, keys_of
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.redis.client import Redis, Word


class Outcome(NamedTuple):
    """What to do about one input. All of it happens or none, and the input is acknowledged."""

    step: Step | None = None
    reply: dict[str, Any] | None = None
    # Services to tell: of the commit, or, with none, of `request`.
    notify: Sequence[str] = ()
    request: str = ""
    due_ms: int | None = None
    changes: Mapping[str, str] | None = None

    @property
    def writes(self) -> bool:
        return self.step is not None or self.due_ms is not None


class Write(NamedTuple):
    message: StreamEntry
    seen: Game
    outcome: Outcome


async def append(redis: Redis, partition: int, service: str, writes: Sequence[Write]) -> list[int]:
    """Gives 0 for each write whose game is no longer as it was seen."""
    keys = keys_of(partition)
    touched = [*map(keys.inbox, INBOXES), keys.feed, keys.due, keys.clocks]
    args: list[Word] = [keys.prefix, service]
    for message, seen, outcome in writes:
        step, reply, notify, request, due_ms, changes = outcome
        game = step.game if step else seen
        decision = game.state.decision
        touched += (keys.log(game.id), keys.game(game.id))
        args += (
            message.id,
            *message.answer(reply),
            game.id,
            (seen.hash or "") if outcome.writes else "*",
            game.hash or "",
            game.seq,
            *(step.entry if step else ("", "")),
            holder(game.state) or "",
            decision.id if decision else "",
            " ".join(notify),
            request,
            "" if due_ms is None else due_ms,
            orjson.dumps(changes) if changes else "",
        )
    done: list[int] = await redis.fcall(partition, "append", touched, args)
    return done
