"""Answering the moves whose replies were published while this gateway was not subscribed."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from stoneage.history.ids import partition_of
from stoneage.messaging.request_reply import RequestClient
from stoneage.observability.tasks import spawn
from stoneage.runtime.context import Context
from stoneage.store.queues.submit import Submission
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import RETRY_SECONDS


class LostReplies:
    """Without this, such a move's sender would hear of its commit only after the time-out."""

    def __init__(self, context: Context, request_client: RequestClient) -> None:
        self._context = context
        self._request_client = request_client
        self._queued: dict[str, Submission] = {}
        request_client.on_resume(self._on_resume)

    def watch(self, queued: Sequence[Submission], seconds: float) -> None:
        if queued:
            self._queued |= {move.reply: move for move in queued}
            asyncio.get_running_loop().call_later(seconds, self._forget, queued)

    def _forget(self, moves: Sequence[Submission]) -> None:
        for move in moves:
            del self._queued[move.reply]

    def _on_resume(self, partition: int) -> None:
        moves = [each for each in self._queued.values() if partition_of(each.game) == partition]
        if moves:
            spawn("gateway", "lost replies", self._look_in_the_logs(moves))

    async def _look_in_the_logs(self, moves: Sequence[Submission]) -> None:
        """A move whose decision is still open goes on waiting, since its reply may yet come."""
        for move in moves:
            if await self._is_answered(move):
                self._request_client.stop_waiting(move.reply)

    async def _is_answered(self, move: Submission) -> bool:
        while self._request_client.expects(move.reply):
            # A Redis that is still loading its data takes subscriptions, but refuses reads.
            with suppress(RedisUnavailableError):
                return bool(await self._context.logs.answer_to(move.game, move.answer.decision))
            await asyncio.sleep(RETRY_SECONDS)
        return False
