"""A WebSocket that reports every way of having closed as one exception."""

from collections.abc import Awaitable

from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

# uvicorn raises RuntimeError once it has closed the socket itself: for an unanswered ping or an
# oversized message, or because the server is stopping.
_CLOSED = (WebSocketDisconnect, OSError, RuntimeError)


class ConnectionClosed(Exception):
    """The client has gone, or the server has closed the socket."""


class Connection:
    """Starlette opens and closes it. Messages, of which there are many, go by plain ASGI."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._socket = WebSocket(scope, receive, send)
        self._receive = receive
        self._send = send

    @property
    def accepted(self) -> bool:
        return self._socket.application_state is not WebSocketState.CONNECTING

    async def accept(self) -> None:
        await _write(self._socket.accept())

    async def deny(self, response: Response) -> None:
        """Answers the handshake with an HTTP error."""
        await _write(self._socket.send_denial_response(response))

    async def receive(self) -> str | bytes:
        message = await self._receive()
        if message["type"] != "websocket.receive":
            raise ConnectionClosed
        content: str | bytes = message.get("text") or message.get("bytes") or ""
        return content

    async def send(self, text: str) -> None:
        """Waits while uvicorn's buffer for this client is full."""
        try:
            await self._send({"type": "websocket.send", "text": text})
        except _CLOSED:
            raise ConnectionClosed from None

    async def close(self, code: int) -> None:
        await _write(self._socket.close(code))


async def _write(writing: Awaitable[None]) -> None:
    try:
        await writing
    except _CLOSED:
        raise ConnectionClosed from None
