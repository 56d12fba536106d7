"""uvicorn's WebSocket, with a way to send a frame that was serialised once for a whole room."""

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

# A client this far behind has stopped reading.
MAX_UNSENT_BYTES = 1_048_576

_EXTENSION = "stoneage.wire"


def text_frame(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, text).serialize(mask=False)


class Wire(WebSocketsSansIOProtocol):
    """Needs compression to be off: only then is a frame the same on every socket."""

    @staticmethod
    def of(scope: Scope) -> "Wire":
        wire: Wire = scope["extensions"].pop(_EXTENSION)
        return wire

    def push(self, frame: bytes) -> None:
        transport = self.transport
        if not self.close_sent and not transport.is_closing():
            transport.write(frame)
            if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                transport.abort()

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
