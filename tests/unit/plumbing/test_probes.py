"""The probes of a service that has no HTTP of its own."""

import socket
import struct
import threading

from stoneage.observability.health import Health
from stoneage.observability.probes import serve_probes
from tests.support.waiting import PATIENCE_SECONDS


def test_a_prober_that_hangs_up_leaves_no_traceback(capsys):
    answering, hung_up = [], threading.Event()
    asked = threading.Event()

    class SlowHealth(Health):
        def stalled(self):
            answering.append(threading.current_thread())
            asked.set()
            hung_up.wait(PATIENCE_SECONDS)
            return []

    listener = socket.create_server(("127.0.0.1", 0))
    serve_probes(listener, SlowHealth())
    with socket.create_connection(listener.getsockname()) as prober:
        # Closing then resets the connection.
        prober.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        prober.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
        assert asked.wait(PATIENCE_SECONDS)
    hung_up.set()
    answering[0].join(PATIENCE_SECONDS)
    assert capsys.readouterr().err == ""
