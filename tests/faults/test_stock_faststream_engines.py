"""The faults of FastStream, left to itself, that need Redis 7.0 or Sentinel in order to show."""

import asyncio

import pytest
from faststream.redis import RedisBroker, RedisSentinelBroker, StreamSub

from stoneage.store.redis.stream_readers import follow_sentinel
from tests.faults.rig.engines import HOST, Node
from tests.support.tools import tool
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


async def test_claim_min_idle_time_stops_the_subscriber_on_redis_7_0(spawner):
    async with RedisBroker(Node(spawner, tool("redis-7.0")).url, logger=None) as broker:
        stream = StreamSub("inbox", group="group", consumer="me", claim_min_idle_time=1)
        subscriber = broker.subscriber(stream=stream)

        @subscriber
        async def handler(entry: dict): ...

        await broker.start()
        await eventually(lambda: not subscriber.running)


async def test_it_reads_from_a_replaced_primary_until_it_is_made_to_ask_sentinel(spawner):
    old, new, read = Node(spawner), Node(spawner), []
    lines = [f"sentinel monitor games {HOST} {old.port} 1"]
    sentinel = Node(spawner, flags=["--sentinel"], lines=lines)
    new.ask("XGROUP", "CREATE", "inbox", "group", "0", "MKSTREAM")
    new.ask("XADD", "inbox", "*", "node", "new")
    place = {"sentinels": [(HOST, sentinel.port)], "sentinel_master_name": "games"}
    async with RedisSentinelBroker(**place, logger=None) as broker:

        @broker.subscriber(stream=StreamSub("inbox", group="group", consumer="me"))
        async def handler(entry: dict):
            read.append(entry["node"])

        await broker.start()
        sentinel.ask("SENTINEL", "REMOVE", "games")
        sentinel.ask("SENTINEL", "MONITOR", "games", HOST, new.port, 1)
        for count in range(1, 6):
            await asyncio.to_thread(old.ask, "XADD", "inbox", "*", "node", "old")
            await eventually(lambda count=count: len(read) == count)
        assert read == ["old"] * 5

        await follow_sentinel(await broker.connect())
        await eventually(lambda: "new" in read)
