"""A WebSocket that reports every way of having closed as one exception."""

from collections.abc import Awaitable

from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState


class ConnectionClosed(Exception):
    """The client has gone, or the server has closed the socket."""


class Connection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    @property
    def accepted(self) -> bool:
        return self._socket.application_state is not WebSocketState.CONNECTING

    async def accept(self) -> None:
        await _write(self._socket.accept())

    async def deny(self, response: Response) -> None:
        """Answers the handshake with an HTTP error."""
        await _write(self._socket.send_denial_response(response))

    async def receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] != "websocket.receive":
            raise ConnectionClosed
        content: str | bytes = message.get("text") or message.get("bytes") or ""
        return content

    async def send(self, text: str) -> None:
        """Waits while uvicorn's buffer for this client is full."""
        await _write(self._socket.send_text(text))

    async def close(self, code: int) -> None:
        await _write(self._socket.close(code))


async def _write(writing: Awaitable[None]) -> None:
    try:
        await writing
    except (WebSocketDisconnect, OSError, RuntimeError):
        # uvicorn raises RuntimeError once it has closed the socket itself: for an unanswered ping
        # or an oversized message, or because the server is stopping.
        raise ConnectionClosed from None
