"""uvicorn's WebSocket, with a way to send a frame that was serialised once for a whole room."""

import asyncio
import struct

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

# A client this far behind has stopped reading.
MAX_UNSENT_BYTES = 1_048_576
MAX_HOLD_SECONDS = 0.05
MAX_PINGS_SKIPPED = 3

_EXTENSION = "stoneage.wire"
_WHOLE_TEXT = 0x81


def text_frame(text: bytes) -> bytes:
    """RFC 6455, section 5.2, as a server sends it."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + text
    if size < 65_536:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + text
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + text


class Wire(WebSocketsSansIOProtocol):
    """Needs compression to be off: only then is a frame the same on every socket."""

    held = b""
    _busy = False
    _pings_skipped = 0

    @staticmethod
    def of(scope: Scope) -> "Wire":
        wire: Wire = scope["extensions"].pop(_EXTENSION)
        return wire

    def push(self, frame: bytes = b"") -> None:
        """Sends whatever is held, and then `frame`."""
        transport = self.transport
        if self.held:
            frame, self.held = self.held + frame, b""
        if frame and not self.close_sent and not transport.is_closing():
            self._busy = True
            transport.write(frame)
            if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # It is in a cycle, which only a full collection would free.

    def shutdown(self) -> None:
        self.push()
        super().shutdown()

    def send_keepalive_ping(self) -> None:
        # Updates keep a connection open as well as pings do, and at a human pace are fewer.
        busy, self._busy = self._busy, False
        if busy and self._pings_skipped < MAX_PINGS_SKIPPED:
            self._pings_skipped += 1
            self.schedule_ping()
        else:
            self._pings_skipped = 0
            super().send_keepalive_ping()

    async def drained(self) -> None:
        await self.writable.wait()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][_EXTENSION] = self  # type: ignore[assignment]

    def send_receive_event_to_app(self) -> None:
        # uvicorn stops reading after every message, which costs two system calls a move. That is
        # needed only when the last message has not been taken yet.
        keeping_up = self.queue.empty() and not self.read_paused
        self.read_paused |= keeping_up
        super().send_receive_event_to_app()
        if keeping_up:
            self.read_paused = False


class Holds:
    """A write costs far more than its bytes, so a frame may wait for one that is sure to follow."""

    def __init__(self) -> None:
        self._wires: list[Wire] = []

    def hold(self, wire: Wire, frame: bytes) -> None:
        if not self._wires:
            asyncio.get_running_loop().call_later(MAX_HOLD_SECONDS, self._release)
        self._wires.append(wire)
        wire.held += frame

    def _release(self) -> None:
        wires, self._wires = self._wires, []
        for wire in wires:
            wire.push()
