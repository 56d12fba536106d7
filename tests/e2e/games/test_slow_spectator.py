"""A spectator who stops reading is dropped, and slows nobody."""

import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.api import SEED
from tests.support.sockets import open_socket
from tests.support.waiting import PATIENCE_SECONDS


@pytest.mark.slow
def test_a_spectator_who_stops_reading_is_dropped_and_the_game_goes_on(server):
    game = server.api.create([{}, *[{"bot": "random"}] * 3], seed=SEED)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    with connect(game.socket_url, sock=narrow, max_queue=1) as asleep, open_socket(game) as awake:
        asleep.send("{}")
        asleep.recv(PATIENCE_SECONDS)
        game.join(0)
        game.post("/resign", 0)
        last = awake.view_when(lambda view: view["result"])["seq"]
        assert [commit["seq"] for commit in awake.commits] == list(range(1, last + 1))

        with pytest.raises(ConnectionClosed):
            while json.loads(asleep.recv(PATIENCE_SECONDS))["view"]["seq"] < last:
                pass
