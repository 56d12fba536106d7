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
from stoneage.gateway import tokens
from stoneage.gateway.bodies import MAX_SEQ, Hello, Moving
from stoneage.gateway.limits import FEW_COMMITS, address_of
from stoneage.gateway.live.watcher import Watcher
from stoneage.gateway.live.wire import Wire, text_frame
from stoneage.gateway.mover import TRIES_WINDOW_SECONDS
from stoneage.gateway.parsing import MAX_BODY_BYTES, parse
from stoneage.gateway.parts import Parts
from stoneage.gateway.problems import Problem, Trouble, malformed
from stoneage.gateway.tokens import Pass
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
    def __init__(self, parts: Parts, game: str, scope: Scope, receive: Receive, send: Send) -> None:
        self._parts = parts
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
                async with self._parts.limits.socket(self._address):
                    await self._send({"type": "websocket.accept"})
                    self._accepted = True
                    await self._follow()
            except Problem as problem:
                await self._refuse(problem)
            except (RedisUnavailableError, ArchiveError):
                await self._refuse(Problem(Trouble.UNAVAILABLE))

    async def _follow(self) -> None:
        hello, context = await self._hello(), self._parts.context
        record = await self._parts.record_for(self._game, self._address)
        if record.seq - (hello.after or 0) > FEW_COMMITS:
            await self._parts.limits.costly_request(self._address)
        held = None
        if hello.token is not None:
            held = tokens.read(await context.secret(), self._game, record, hello.token)
        async with self._parts.rooms.visit(self._game) as room:
            after = min(hello.after or 0, record.seq)
            watcher = Watcher(context, self._game, room, held, after, self._wire)
            room.followers.add(watcher)
            tasks = [*map(asyncio.create_task, (watcher.run(), self._listen(held, watcher)))]
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                room.followers.discard(watcher)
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
            raise Problem(Trouble.MALFORMED, 'Send {"token", "after"} first.') from None
        except ValidationError as error:
            raise malformed(error.errors()) from None

    async def _listen(self, held: Pass | None, watcher: Watcher) -> None:
        # One at a time: a client that sends faster than this is slowed by TCP.
        while True:
            try:
                answer = await self._answer(await self._next(), held)
            except _Gone:
                return  # Raised through the task, it would hold the whole socket in a cycle.
            frame, accepted = text_frame(orjson.dumps(answer)), answer["type"] == "accepted"
            if not accepted:
                self._count_idle_message()
            if accepted and answer["seq"] > watcher.seq:
                self._parts.holds.hold(self._wire, frame)  # It goes out with the move's update.
            else:
                self._wire.push(frame)

    async def _answer(self, text: str | bytes, held: Pass | None) -> dict[str, Any]:
        moving = _plain_move(text)
        decision = moving and moving.decision
        try:
            data = None if moving else parse(text)
            if isinstance(data, dict):
                if data.get("type") == "ping":
                    return {"type": "pong"}
                if type(data.get("decision")) is int and abs(data["decision"]) <= MAX_SEQ:
                    decision = data["decision"]
            if held is None or held.kind != "seat":
                raise Problem(Trouble.BAD_TOKEN, "Only a socket that sent a seat's token may move.")
            moving = moving or Moving.model_validate(data)
            receipt = await self._parts.mover.play(self._game, held, moving)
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
            raise Problem(Trouble.TOO_MANY_REQUESTS)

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
