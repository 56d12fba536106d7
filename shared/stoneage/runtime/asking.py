"""Asking a service through its inbox, and hearing its answer by pub/sub."""

import asyncio
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson

from stoneage.rules.causes import Action
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.runtime.listener import Listeners
from stoneage.store import inbox, requests
from stoneage.store.keys import keys_of, partition_of
from stoneage.store.requests import ReplyTo

ANSWER_SECONDS = 5.0
BETWEEN_DECISIONS_SECONDS = 0.02

Reply = dict[str, Any]


def expiry_ms() -> int:
    """After this, a request's asker has stopped waiting."""
    return now_ms() + int(ANSWER_SECONDS * 1000)


class Asker:
    def __init__(self, context: Context, listeners: Listeners) -> None:
        self._context = context
        self._listeners = listeners
        self._numbers = itertools.count()
        self._waiting: dict[bytes, asyncio.Future[Reply | None]] = {}
        self._channels: dict[int, str] = {}

    async def ask(self, service: str, game: str, request: requests.Request) -> Reply | None:
        """The answer, or None if none came in time."""
        await self.ready(partition_of(game))
        with self.expecting(ANSWER_SECONDS) as (reply_to, answer):
            await inbox.send(
                self._context.redis, service, game, request.model_dump_json(), reply_to
            )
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

    async def ready(self, partition: int) -> None:
        listener = self._listeners.of(partition)
        if partition not in self._channels:
            self._channels[partition] = keys_of(partition).replies(self._context.copy)
            listener.listen(self._channels[partition], self._heard)
        await listener.subscribed(self._channels[partition])

    @contextmanager
    def expecting(self, seconds: float) -> Iterator[tuple[ReplyTo, "asyncio.Future[Reply | None]"]]:
        loop, number = asyncio.get_running_loop(), b"%d" % next(self._numbers)
        future = self._waiting[number] = loop.create_future()
        timer = loop.call_later(seconds, self._settle, number, None)
        try:
            yield ReplyTo(self._context.copy, number.decode()), future
        finally:
            timer.cancel()
            del self._waiting[number]

    def _heard(self, lines: bytes) -> None:
        for line in lines.splitlines():
            number, _, reply = line.partition(b" ")
            self._settle(number, orjson.loads(reply))

    def _settle(self, number: bytes, reply: Reply | None) -> None:
        future = self._waiting.get(number)
        if future is not None and not future.done():
            future.set_result(reply)
