"""A socket is pinged when it is quiet, and now and then when it is not."""

import asyncio
from unittest.mock import Mock

import uvicorn
from uvicorn.server import ServerState
from websockets.protocol import State

from stoneage.gateway.live.wire import MAX_PINGS_SKIPPED, Wire, text_frame

PING = 0x89


async def test_updates_stand_in_for_some_pings_but_never_for_all():
    config = uvicorn.Config(asyncio.sleep, interface="asgi3", ws=Wire, log_config=None)
    wire = Wire(config, ServerState(), {})
    wire.conn.state = State.OPEN
    wire.transport = Mock(is_closing=lambda: False, get_write_buffer_size=lambda: 0)

    def pinged(after_an_update):
        if after_an_update:
            wire.push(text_frame(b"{}"))
        wire.transport.write.reset_mock()
        wire.send_keepalive_ping()
        assert wire.ping_timer or wire.pong_timer, "nothing more would happen on this socket"
        wire.stop_keepalive()
        return [call.args[0][0] for call in wire.transport.write.call_args_list] == [PING]

    busy = [*[False] * MAX_PINGS_SKIPPED, True] * 2
    assert [pinged(after_an_update=True) for _ in busy] == busy
    assert [pinged(after_an_update=each) for each in (True, False, False)] == [False, True, True]
