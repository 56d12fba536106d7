"""Handing a move straight to its rule service, where that runs in this process, as under `up`.

This saves a call to Redis and two messages for each move. It is only ever a shortcut to success:
the append checks the game's head, the token and the seat's tries, and a move that is not committed
at the first attempt, for whatever reason, takes the usual way through Redis.
"""

import asyncio
from functools import partial
from typing import Literal

from stoneage.catalog import RULE_SERVICES
from stoneage.gateway.games.batcher import Batcher
from stoneage.history.ids import partition_of
from stoneage.observability.logs import error_fields, logger
from stoneage.rules.holder import holder
from stoneage.runtime.context import Context
from stoneage.store.events.durability import CommitRef
from stoneage.store.queues.submit import Submission
from stoneage.store.redis.errors import RedisUnavailableError

Attempt = CommitRef | Literal[False]


class Shortcut:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._batchers = {
            name: Batcher[Submission, Attempt](partial(self._commit_batch, name))
            for name in RULE_SERVICES
        }

    async def commit(self, move: Submission) -> Attempt:
        game = self._context.games.newest(move.game)
        if not (game and game.state.decision and game.state.decision.id == move.answer.decision):
            return False
        name, partition = holder(game.state) or "", partition_of(move.game)
        service = self._context.local_rules.get(name)
        if not (service and service.holds(partition)):
            return False
        attempt: asyncio.Future[Attempt] = asyncio.Future()
        self._batchers[name].add(partition, move, attempt)
        return await attempt

    async def _commit_batch(
        self, name: str, partition: int, moves: list[Submission]
    ) -> list[Attempt]:
        try:
            games = await self._context.local_rules[name].commit(partition, moves)
        except RedisUnavailableError:
            raise
        except Exception as error:
            logger(name).warning("moves are left to the inbox", **error_fields(error))
            return [False] * len(moves)
        return [CommitRef(each.id, each.seq, each.hash or "") if each else False for each in games]
