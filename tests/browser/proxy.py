"""A reverse proxy that mistreats WebSockets, as many do until they are set up for them."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

UPGRADE = re.compile(rb"^Upgrade:.*\n", re.IGNORECASE | re.MULTILINE)


class Proxy(socketserver.ThreadingTCPServer):
    """`upgrades` is "dropped" (the header is), "ignored" (the whole request is) or "passed"."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port, upgrades):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream_port, self.upgrades = port, upgrades
        self.url = f"http://127.0.0.1:{self.server_address[1]}"


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        client, address = self.request, ("127.0.0.1", self.server.upstream_port)
        with suppress(OSError), socket.create_connection(address) as upstream:
            while True:
                ready = select.select([client, upstream], [], [])[0][0]
                if not (data := ready.recv(65_536)):
                    return
                if ready is upstream:
                    client.sendall(data)
                elif self.server.upgrades == "passed" or not UPGRADE.search(data):
                    upstream.sendall(data)
                elif self.server.upgrades == "dropped":
                    upstream.sendall(UPGRADE.sub(b"", data))


@contextmanager
def proxy_to(server, upgrades):
    with Proxy(server.port, upgrades) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
