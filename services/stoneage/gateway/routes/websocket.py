"""A game's WebSocket. It speaks ASGI directly: every move passes through here."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import orjson
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from stoneage.archive.files import ArchiveError
from stoneage.gateway.access import tokens
from stoneage.gateway.access.limits import FEW_COMMITS, address_of
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.dependencies import Dependencies
from stoneage.gateway.games.moves import TRIES_WINDOW_SECONDS
from stoneage.gateway.live.subscriber import Subscriber
from stoneage.gateway.live.wire import Wire, text_frame
from stoneage.gateway.protocol.bodies import MAX_SEQ, Hello, Moving
from stoneage.gateway.protocol.errors import ErrorCode, Problem, malformed
from stoneage.gateway.protocol.parsing import MAX_BODY_BYTES, parse
from stoneage.store.redis.errors import RedisUnavailableError

HELLO_SECONDS = 10.0
FAREWELL_SECONDS = 2.0
# Messages that are not accepted moves, in one window.
MAX_IDLE_MESSAGES = 1_000


class _Gone(Exception):
    pass


def _plain_move(text: str | bytes) -> Moving | None:
    """Nearly every message is one, and is read in one step. Any other takes the long way."""
    try:
        return Moving.model_validate_json(text) if len(text) <= MAX_BODY_BYTES else None
    except ValidationError:
        return None


class Socket:
    def __init__(
        self, deps: Dependencies, game: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        self._deps = deps
        self._game = game
        self._scope = scope
        self._receive = receive
        self._send = send
        self._address = address_of(scope)
        self._wire = Wire.of(scope)
        self._accepted = False
        self._idle_window, self._idle_messages = 0, 0

    async def serve(self) -> None:
        with suppress(_Gone, OSError):
            await self._receive()
            try:
                async with self._deps.limits.socket(self._address):
                    await self._send({"type": "websocket.accept"})
                    self._accepted = True
                    await self._follow()
            except Problem as problem:
                await self._refuse(problem)
            except (RedisUnavailableError, ArchiveError):
                await self._refuse(Problem(ErrorCode.UNAVAILABLE))

    async def _follow(self) -> None:
        hello, context = await self._hello(), self._deps.context
        record = await self._deps.record_for(self._game, self._address)
        if record.seq - (hello.after or 0) > FEW_COMMITS:
            await self._deps.limits.costly_request(self._address)
        claims = None
        if hello.token is not None:
            claims = tokens.read(await context.secret(), self._game, record, hello.token)
        async with self._deps.rooms.enter(self._game) as room:
            after = min(hello.after or 0, record.seq)
            subscriber = Subscriber(context, self._game, room, claims, after, self._wire)
            room.followers.add(subscriber)
            tasks = [
                *map(asyncio.create_task, (subscriber.run(), self._listen(claims, subscriber)))
            ]
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                room.followers.discard(subscriber)
                for task in tasks:
                    task.cancel()
            for ending in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(ending, Exception):
                    raise ending

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                return Hello.model_validate(parse(await self._next()))
        except TimeoutError:
            raise Problem(ErrorCode.MALFORMED, 'Send {"token", "after"} first.') from None
        except ValidationError as error:
            raise malformed(error.errors()) from None

    async def _listen(self, claims: TokenClaims | None, subscriber: Subscriber) -> None:
        # One at a time: a client that sends faster than this is slowed by TCP.
        while True:
            try:
                answer = await self._answer(await self._next(), claims)
            except _Gone:
                return  # Raised through the task, it would hold the whole socket in a cycle.
            frame, accepted = text_frame(orjson.dumps(answer)), answer["type"] == "accepted"
            if not accepted:
                self._count_idle_message()
            if accepted and answer["seq"] > subscriber.seq:
                self._deps.holds.hold(self._wire, frame)  # It goes out with the move's update.
            else:
                self._wire.push(frame)

    async def _answer(self, text: str | bytes, claims: TokenClaims | None) -> dict[str, Any]:
        moving = _plain_move(text)
        decision = moving and moving.decision
        try:
            data = None if moving else parse(text)
            if isinstance(data, dict):
                if data.get("type") == "ping":
                    return {"type": "pong"}
                if type(data.get("decision")) is int and abs(data["decision"]) <= MAX_SEQ:
                    decision = data["decision"]
            if claims is None or claims.kind != "seat":
                raise Problem(
                    ErrorCode.BAD_TOKEN, "Only a socket that sent a seat's token may move."
                )
            moving = moving or Moving.model_validate(data)
            receipt = await self._deps.moves.submit(self._game, claims, moving)
        except (Problem, ValidationError) as error:
            problem = error if isinstance(error, Problem) else malformed(error.errors())
            return {"type": "refused", "decision": decision, "problem": problem.document()}
        except (RedisUnavailableError, ArchiveError):
            receipt = None
        if receipt is None:
            return {"type": "retry", "decision": decision}
        return {"type": "accepted", "decision": decision, "seq": receipt.seq, "hash": receipt.hash}

    async def _next(self) -> str | bytes:
        message = await self._receive()
        if message["type"] != "websocket.receive":
            raise _Gone
        text: str | bytes = message.get("text") or message.get("bytes") or ""
        return text

    def _count_idle_message(self) -> None:
        window = int(time.monotonic()) // TRIES_WINDOW_SECONDS
        self._idle_messages = self._idle_messages + 1 if window == self._idle_window else 1
        self._idle_window = window
        if self._idle_messages > MAX_IDLE_MESSAGES:
            raise Problem(ErrorCode.TOO_MANY_REQUESTS)

    async def _refuse(self, problem: Problem) -> None:
        if self._wire.transport.is_closing():
            return  # The server is stopping, and has answered for us.
        self._wire.push()
        if not self._accepted:
            socket = WebSocket(self._scope, self._receive, self._send)
            await socket.send_denial_response(problem.response())
            return
        error = orjson.dumps({"type": "error", "problem": problem.document()}).decode()
        async with asyncio.timeout(FAREWELL_SECONDS):
            await self._send({"type": "websocket.send", "text": error})
            await self._send({"type": "websocket.close", "code": 4000 + problem.status})
