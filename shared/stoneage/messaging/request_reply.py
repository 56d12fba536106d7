"""Asking a service through its inbox, and hearing its answer by pub/sub."""

import asyncio
import itertools
import time
from collections.abc import Sequence
from typing import Any

import orjson

from stoneage.history.ids import partition_of
from stoneage.rules.causes import Action
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.store.keys import keys_of
from stoneage.store.queues import inbox, requests
from stoneage.store.redis.pubsub import Channel, Listeners

ANSWER_SECONDS = 5.0
BETWEEN_DECISIONS_SECONDS = 0.02
# One timer ends all waits that are over, since a timer for each is a cost on every move.
GIVE_UP_EVERY_SECONDS = 0.25

Reply = dict[str, Any]
Expected = asyncio.Future[Reply | None]


def expiry_ms() -> int:
    """After this, a request's asker has stopped waiting."""
    return now_ms() + int(ANSWER_SECONDS * 1000)


class RequestClient:
    def __init__(self, context: Context, listeners: Listeners) -> None:
        self._context = context
        self._listeners = listeners
        self._numbers = itertools.count()
        self._waiting: dict[str, Expected] = {}
        self._limits: list[tuple[float, Sequence[str]]] = []
        self._channels: dict[int, Channel] = {}

    async def ask(self, service: str, game: str, request: requests.Request) -> Reply | None:
        """The answer, or None if none came in time."""
        await self.channel(partition_of(game)).subscribed()
        reply_to, answer = self.expect()
        self.limit([reply_to], ANSWER_SECONDS)
        await inbox.send(self._context.redis, service, game, request.model_dump_json(), reply_to)
        return await answer

    async def act(self, game: str, action: Action) -> Reply | None:
        """Asks the table, and again for as long as the game is between two decisions."""
        request = requests.Act(action=action, expires_ms=expiry_ms())
        while now_ms() < request.expires_ms:
            reply = await self.ask("table", game, request)
            if reply is None or reply.get("refusal") != Refusal.SERVICE_AT_WORK.name:
                return reply
            await asyncio.sleep(BETWEEN_DECISIONS_SECONDS)
        return None

    def channel(self, partition: int) -> Channel:
        """Where answers come. Ask nothing until it is subscribed to."""
        if (channel := self._channels.get(partition)) is None:
            name = keys_of(partition).replies(self._context.copy_id)
            channel = self._listeners.of(partition).listen(name, self._heard)
            self._channels[partition] = channel
        return channel

    def expect(self) -> tuple[str, Expected]:
        """What to send as a question's `reply`, and its answer. The wait must be given a limit."""
        reply_to = f"{self._context.copy_id} {next(self._numbers)}"
        answer = self._waiting[reply_to] = asyncio.get_running_loop().create_future()
        return reply_to, answer

    def limit(self, questions: Sequence[str], seconds: float) -> None:
        """Each that has no answer by then gets None."""
        if not self._limits:
            asyncio.get_running_loop().call_later(GIVE_UP_EVERY_SECONDS, self._give_up)
        self._limits.append((time.monotonic() + seconds, questions))

    def _heard(self, lines: bytes) -> None:
        for line in lines.splitlines():
            number, _, reply = line.partition(b" ")
            self._settle(f"{self._context.copy_id} {number.decode()}", orjson.loads(reply))

    def _settle(self, reply_to: str, reply: Reply | None) -> None:
        answer = self._waiting.pop(reply_to, None)
        if answer is not None and not answer.done():
            answer.set_result(reply)

    def _give_up(self) -> None:
        now, limits, self._limits = time.monotonic(), self._limits, []
        for deadline, questions in limits:
            unanswered = [each for each in questions if each in self._waiting]
            if deadline < now:
                for reply_to in unanswered:
                    self._settle(reply_to, None)
            elif unanswered:
                self.limit(unanswered, deadline - now)
