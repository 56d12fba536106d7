"""/healthz, /readyz and /metrics for a service that has no HTTP of its own.

They are served from a thread, so that a process whose event loop is stuck can say so.
"""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from stoneage.observability.health import Health


def serve_probes(listener: socket.socket, health: Health) -> None:
    class Probe(BaseHTTPRequestHandler):
        timeout = 5

        def handle(self) -> None:
            with suppress(ConnectionError):  # The prober has given up.
                super().handle()

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            if path == "/metrics":
                self._answer(200, generate_latest(), CONTENT_TYPE_LATEST)
            elif path not in ("/healthz", "/readyz"):
                self._answer(404, b'{"status":"not_found"}')
            elif health.stalled():
                self._answer(503, b'{"status":"stalled"}')
            else:
                self._answer(200, b'{"status":"ok"}')

        def _answer(self, status: int, body: bytes, kind: str = "application/json") -> None:
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: Any) -> None:
            """Probes come every few seconds, and would fill the log."""

    class Server(ThreadingHTTPServer):
        """Accepts connections on the caller's socket, which is already listening."""

        def fileno(self) -> int:
            return listener.fileno()

        def get_request(self) -> tuple[socket.socket, Any]:
            return listener.accept()

    server = Server(listener.getsockname(), Probe, bind_and_activate=False)
    # The thread ends with the process, so it need not wake up to check for a shutdown.
    threading.Thread(target=server.serve_forever, args=(3600,), daemon=True).start()
