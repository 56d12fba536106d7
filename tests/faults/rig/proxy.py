"""A TCP link on loopback that can be cut, slowed, or made to lose its replies."""

import asyncio
from collections import deque
from contextlib import suppress

from tests.faults.rig.engines import HOST


class Link:
    """`target()` gives the port to forward to, which may change."""

    def __init__(self, target, host=HOST):
        self.target, self.host = target, host
        self.refusing = False
        self.delay = 0.0
        self.dropping = False
        self.dropped = 0
        self.ends = set()

    async def open(self):
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _ClientEnd(self), HOST, 0, backlog=2048)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def cut(self, which=lambda end: True):
        """Gives how many connections it cut."""
        chosen = [end for end in self.ends if which(end)]
        for end in chosen:
            end.transport.abort()
        return len(chosen)

    def close(self):
        self._server.close()
        self.cut()


class _End(asyncio.Protocol):
    """What arrives here leaves by `peer`, in order. None stands for the end of the stream."""

    def __init__(self, link, peer=None):
        self.link, self.peer = link, peer
        self.transport = None
        self._held = deque()
        self._timer = None

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self._held.append((asyncio.get_running_loop().time() + self.link.delay, data))
        if self._timer is None:
            self.flush()

    def connection_lost(self, _):
        _End.data_received(self, None)

    def flush(self):
        loop, self._timer = asyncio.get_running_loop(), None
        while self._held and self.peer is not None:
            due, data = self._held[0]
            if due > loop.time():
                self._timer = loop.call_at(due, self.flush)
                return
            self._held.popleft()
            if data is None:
                self.peer.transport.close()
            elif not self.peer.transport.is_closing():
                self.peer.transport.write(data)


class _ClientEnd(_End):
    """The client's end. Once one reply to it has been dropped, all later ones are too."""

    muted = False

    def connection_made(self, transport):
        super().connection_made(transport)
        self.link.ends.add(self)
        self._dialling = asyncio.create_task(self._dial())

    def connection_lost(self, error):
        self.link.ends.discard(self)
        super().connection_lost(error)

    async def _dial(self):
        if not self.link.refusing:
            with suppress(OSError):
                _, self.peer = await asyncio.get_running_loop().create_connection(
                    lambda: _ServerEnd(self.link, self), self.link.host, self.link.target()
                )
                self.flush()
                return
        self.transport.abort()


class _ServerEnd(_End):
    def data_received(self, data):
        if self.link.dropping or self.peer.muted:
            self.peer.muted = True
            self.link.dropped += 1
        else:
            super().data_received(data)
