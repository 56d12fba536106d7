"""A game's WebSocket, as a client sees it."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.waiting import PATIENCE_SECONDS


class Socket:
    def __init__(self, connection):
        self.connection, self.heard = connection, []

    def send(self, message):
        self.connection.send(message if isinstance(message, str) else json.dumps(message))

    def next(self, *kinds):
        """The next message of one of these types; all are kept in `heard`."""
        while True:
            self.heard.append(json.loads(self.connection.recv(PATIENCE_SECONDS)))
            if self.heard[-1]["type"] in kinds:
                return self.heard[-1]

    def view_when(self, condition):
        views = [each["view"] for each in self.heard if each["type"] == "update"]
        view = views[-1] if views else self.next("update")["view"]
        while not condition(view):
            view = self.next("update")["view"]
        return view

    @property
    def commits(self):
        return [commit for each in self.heard for commit in each.get("commits", ())]


@contextmanager
def open_socket(game, seat=None, url=None, **hello):
    if seat is not None:
        hello["token"] = game.tokens[seat]
    options = {"proxy": None, "open_timeout": PATIENCE_SECONDS, "max_queue": None}
    with connect(url or game.socket_url, **options) as connection:
        socket = Socket(connection)
        socket.send(hello)
        yield socket
