"""Whether changes reach a client as they happen: on a WebSocket, and as server-sent events."""

import time
from collections.abc import Iterator

import httpx
import orjson
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from stoneage.doctor.remote import Answer, Fault
from stoneage.doctor.trial_game import TrialGame
from stoneage.preflight.findings import Finding

_PASS_UPGRADE = (
    "let the proxy pass the Upgrade header on (in nginx, `proxy_http_version 1.1; "
    'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";`)'
)
_DO_NOT_BUFFER = (
    "let the proxy neither buffer nor compress text/event-stream (in nginx, `proxy_buffering off;`)"
)


def check_websocket(game: TrialGame) -> Finding:
    remote, move = game.remote, game.next_move()
    url = f"ws{remote.url.removeprefix('http')}{game.path}/ws"
    tls, patience = remote.tls if url.startswith("wss:") else None, remote.patience
    try:
        with connect(url, ssl=tls, proxy=None, open_timeout=patience, close_timeout=1) as socket:
            socket.send(orjson.dumps({"token": game.token}).decode())
            _receive(socket, {"update"}, patience)
            socket.send(orjson.dumps(move).decode())
            _receive(socket, {"accepted", "update"}, patience)
            game.note_answered(move)
    except InvalidStatus as error:
        status = error.response.status_code
        remedy = "wait, or raise STONEAGE_SOCKETS_PER_ADDRESS" if status == 429 else _PASS_UPGRADE
        raise Fault(f"a WebSocket is refused with {status}", remedy) from None
    except (WebSocketException, OSError) as error:
        cause = str(error) or "no answer"
        raise Fault(f"a WebSocket does not work ({cause})", _PASS_UPGRADE) from None
    return Finding("ok", "WebSocket", "a move was made and seen on a WebSocket")


def check_event_stream(game: TrialGame, patience: float) -> Finding:
    """It asks for one commit and then causes another, which is too little to fill any buffer."""
    remote, seq = game.remote, game.own_turn()["seq"]
    url = f"{remote.url}{game.path}/events"
    headers = {"Accept": "text/event-stream", "Last-Event-ID": str(seq - 1)}
    try:
        with remote.http.stream("GET", url, headers=headers, timeout=patience) as response:
            if response.status_code != 200:
                body = response.read()
                raise Answer(url, response.status_code, response.headers, body, ("", 0)).fault()
            if not response.headers.get("content-type", "").startswith("text/event-stream"):
                raise Fault("an event stream is not sent as one", "let the proxy pass Accept on")
            lines = response.iter_lines()
            _await_event(lines, seq, patience)
            _await_event(lines, game.move(), patience)
    except (httpx.ReadTimeout, TimeoutError):
        problem = f"server-sent events are held back for over {patience:g} s"
        raise Fault(problem, _DO_NOT_BUFFER) from None
    except httpx.HTTPError as error:
        raise remote.unreachable(url, error) from None
    return Finding("ok", "event stream", "server-sent events arrive as they happen")


def _receive(socket: ClientConnection, types: set[str], patience: float) -> None:
    deadline = time.monotonic() + patience
    while types:
        message = orjson.loads(socket.recv(max(0, deadline - time.monotonic())))
        if message["type"] in ("error", "refused", "retry"):
            detail = message.get("problem", {}).get("detail", "the move has no outcome")
            raise Fault(f"the WebSocket says: {detail}", "run `stoneage status` beside the server")
        types = types - {message["type"]}


def _await_event(lines: Iterator[str], seq: int, patience: float) -> None:
    deadline = time.monotonic() + patience
    for line in lines:
        if line == f"id: {seq}":
            return
        if time.monotonic() > deadline:
            raise TimeoutError
    raise Fault("an event stream is closed early", "let the proxy keep such an answer open")
