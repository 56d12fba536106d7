"""Request-reply: a request goes into a service's inbox, and its reply comes back by pub/sub."""

import asyncio
import itertools
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import orjson

from stoneage.history.ids import GameId, partition_of
from stoneage.rules.causes import Action
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.store.queues import inbox, requests
from stoneage.store.redis.pubsub import Channel

TIMEOUT_SECONDS = 5.0
RETRY_ACTION_SECONDS = 0.02

Reply = dict[str, Any]
# Its result is None if no reply came in time.
PendingReply = asyncio.Future[Reply | None]


def expiry_ms() -> int:
    """When the sender of a request that is made now will have stopped waiting for the reply."""
    return now_ms() + int(TIMEOUT_SECONDS * 1000)


class RequestClient:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._numbers = itertools.count()
        self._pending: dict[str, PendingReply] = {}
        self._channels: dict[int, Channel] = {}
        self._on_resume: list[Callable[[int], None]] = []

    async def ask(self, service: str, game: GameId, request: requests.Request) -> Reply | None:
        """Sends a request and returns its reply, or None if none came in time."""
        await self.channel(partition_of(game)).subscribed()
        reply_to, reply = self.expect()
        self.limit([reply_to], TIMEOUT_SECONDS)
        await inbox.send(self._context.redis, service, game, request.model_dump_json(), reply_to)
        return await reply

    async def act(self, game: GameId, action: Action) -> Reply | None:
        """Sends the table an action, such as resigning.

        The table refuses it while a service is between two decisions, so it is then sent again.
        """
        request = requests.Act(action=action, expires_ms=expiry_ms())
        while now_ms() < request.expires_ms:
            reply = await self.ask("table", game, request)
            if reply is None or reply.get("refusal") != Refusal.SERVICE_AT_WORK.name:
                return reply
            await asyncio.sleep(RETRY_ACTION_SECONDS)
        return None

    def channel(self, partition: int) -> Channel:
        """This process's reply channel. A reply that comes before it is subscribed to is lost."""
        if (channel := self._channels.get(partition)) is None:
            name = inbox.reply_channel(partition, self._context.copy_id)
            receive = partial(self._on_replies, partition)
            channel = self._context.listeners.of(partition).listen(name, receive)
            self._channels[partition] = channel
        return channel

    def expect(self) -> tuple[str, PendingReply]:
        """For a caller that sends a request itself: its `reply_to`, and the future reply.

        The caller must also pass that `reply_to` to `limit`, or the wait may never end.
        """
        reply_to = f"{self._context.copy_id} {next(self._numbers)}"
        reply = self._pending[reply_to] = asyncio.get_running_loop().create_future()
        return reply_to, reply

    def limit(self, reply_tos: Sequence[str], seconds: float, default: Reply | None = None) -> None:
        """Sets a timeout for these requests. Those with no reply by then get `default`."""
        if reply_tos:
            asyncio.get_running_loop().call_later(seconds, self._time_out, reply_tos, default)

    def on_resume(self, callback: Callable[[int], None]) -> None:
        """It gets each partition whose subscription starts again, and may have missed replies."""
        self._on_resume.append(callback)

    def expects(self, reply_to: str) -> bool:
        return reply_to in self._pending

    def stop_waiting(self, reply_to: str) -> None:
        """As if the request's time had run out."""
        self._resolve(reply_to, None)

    def _on_replies(self, partition: int, lines: bytes) -> None:
        """Each line is a request's number, a space, and the reply as JSON."""
        if not lines:
            for callback in self._on_resume:
                callback(partition)
        for line in lines.splitlines():
            number, _, reply = line.partition(b" ")
            self._resolve(f"{self._context.copy_id} {number.decode()}", orjson.loads(reply))

    def _time_out(self, reply_tos: Sequence[str], default: Reply | None) -> None:
        for reply_to in reply_tos:
            self._resolve(reply_to, default)

    def _resolve(self, reply_to: str, reply: Reply | None) -> None:
        pending = self._pending.pop(reply_to, None)
        if pending is not None and not pending.done():
            pending.set_result(reply)
