"""Garbage that only a full collection would free is rare, and is freed in the end."""

import gc
import re
import sys
import weakref

import pytest

from stoneage.runtime.garbage_collection import Collector
from tests.support.sockets import open_socket
from tests.support.waiting import until


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    thresholds = gc.get_threshold()
    yield Collector()
    gc.unfreeze()
    gc.set_threshold(*thresholds)


# Early versions of Python 3.14 have an incremental collector, which has no third threshold.
@pytest.mark.skipif(not gc.get_threshold()[2], reason="this collector has no generations")
async def test_old_garbage_waits_until_the_heap_has_doubled(collector):
    young, old = weakref.ref(Cycle()), Cycle()
    await collector.collect_young()
    assert young() is None

    old = weakref.ref(old)
    await collector.collect_young()
    await collector.collect_all_if_grown()
    assert old() is not None

    ballast = [object() for _ in range(sys.getallocatedblocks() * 2)]
    await collector.collect_all_if_grown()
    assert old() is None
    del ballast


@pytest.mark.slow
def test_a_closed_socket_is_freed_without_the_collector(start_server):
    server, sockets = start_server(), 100
    game = server.api.create()

    def total(counter):
        text = server.api.get("/metrics").text
        return sum(map(float, re.findall(rf"^python_gc_{counter}_total\S* (\S+)", text, re.M)))

    def collected_after(count):
        for _ in range(count):
            with open_socket(game, 0) as socket:
                socket.view_when(bool)
        collections = total("collections")
        until(lambda: total("collections") > collections + 1, "two collections")
        return total("objects_collected")

    before = collected_after(3)
    # uvicorn's upgrade from HTTP leaves some 35 objects, which die young.
    assert collected_after(sockets) - before < 50 * sockets
