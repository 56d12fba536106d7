"""What FastStream does when left to itself, for each point in `stoneage.messaging.consumer`.

When a new version of FastStream fails one of these tests, the matching supplement can go.
"""

import asyncio
import gc
import logging
from unittest.mock import Mock

import pytest
from faststream import AckPolicy
from faststream.redis import RedisBroker, RedisMessage, StreamGroupNotFoundError, StreamSub
from pydantic import BaseModel
from redis.asyncio import Redis
from redis.exceptions import ConnectionError as RedisConnectionError

from stoneage.messaging.read_errors import stop_quietly
from tests.support.waiting import eventually


class Stock:
    """A plain broker with one batch subscriber, and a client of the same Redis."""

    def __init__(self, url):
        self.redis = Redis.from_url(url)
        self.log = Mock(spec=["log"])
        self.broker = RedisBroker(url, logger=self.log, graceful_timeout=0.1)
        self.batches = []

    async def start(self, handler=None, **options):
        async def note(message: RedisMessage):
            self.batches.append(message.raw_message["message_ids"])

        stream = StreamSub("inbox", group="group", consumer="me", batch=True, **options)
        self.subscriber = self.broker.subscriber(stream=stream, ack_policy=AckPolicy.MANUAL)
        self.subscriber(handler or note)
        await self.broker.start()

    async def add(self, **fields):
        return await self.redis.xadd("inbox", fields or {"game": "any"})

    async def leave_pending(self, count):
        await self.redis.xgroup_create("inbox", "group", mkstream=True)
        ids = [await self.add() for _ in range(count)]
        await self.redis.xreadgroup("group", "dead", {"inbox": ">"})
        return ids

    async def calls(self, command):
        stats = (await self.redis.info("commandstats")).get(f"cmdstat_{command}", {})
        return stats.get("calls", 0) + stats.get("rejected_calls", 0)

    async def has_called(self, command, times):
        enough = await self.calls(command) + times
        while await self.calls(command) < enough:
            await asyncio.sleep(0.01)

    def errors(self):
        return [call for call in self.log.log.call_args_list if call.args[0] >= logging.ERROR]


@pytest.fixture
async def stock(redis_url):
    stock = Stock(redis_url)
    yield stock
    await stock.broker.stop()
    await stock.redis.aclose()


async def test_it_skips_what_was_sent_before_it_started(stock):
    await stock.add()
    await stock.start()
    later = await stock.add()
    assert await eventually(lambda: stock.batches) == [[later]]


async def test_told_to_begin_at_0_it_reads_nothing_new_in_an_existing_group(stock):
    await stock.redis.xgroup_create("inbox", "group", mkstream=True)
    await stock.start(last_id="0")
    await stock.add()
    await stock.has_called("xreadgroup", 5)
    assert stock.batches == []


async def test_it_leaves_a_dead_consumers_entries_pending(stock):
    await stock.leave_pending(1)
    await stock.start()
    new = await stock.add()
    await stock.has_called("xreadgroup", 5)
    assert await eventually(lambda: stock.batches) == [[new]]


async def test_with_min_idle_time_it_claims_one_entry_at_a_time_and_reads_nothing_new(stock):
    pending = await stock.leave_pending(3)
    await stock.start(min_idle_time=1, max_records=100)
    await eventually(lambda: len(stock.batches) >= 3)
    assert all(len(batch) == 1 and batch[0] in pending for batch in stock.batches)
    assert await stock.calls("xreadgroup") == 1  # The dead consumer's.


async def test_it_cannot_start_while_redis_is_away(tmp_path):
    stock = Stock(f"unix://{tmp_path}/none")
    with pytest.raises(RedisConnectionError):
        await stock.start()
    await stock.broker.stop()


async def test_it_stops_for_good_when_its_group_is_deleted(stock):
    await stock.start()
    await stock.redis.flushall()
    await eventually(lambda: not stock.subscriber.running)
    assert isinstance(stock.errors()[-1].kwargs["exc_info"], StreamGroupNotFoundError)


async def test_it_sleeps_for_seconds_after_losing_its_connection(stock, monkeypatch):
    sleeps = []

    async def sleep(seconds):
        sleeps.append(seconds)
        await asyncio.sleep(seconds)

    monkeypatch.setattr("anyio.sleep", sleep)
    await stock.start(polling_interval=60_000)
    while not stock.errors():
        await stock.redis.client_kill_filter(_type="normal", skipme=True)
    assert sleeps == [5]


@pytest.mark.parametrize("quietly", [False, True])
async def test_a_read_that_fails_as_it_is_stopped_is_left_for_asyncio_to_report(stock, quietly):
    async def read():
        try:
            await asyncio.Event().wait()
        finally:
            raise RedisConnectionError("closed just now")

    loop, reported = asyncio.get_running_loop(), []
    await stock.start()
    stock.subscriber.add_task(read)
    await asyncio.sleep(0)
    task = stock.subscriber.tasks[-1]
    loop.set_exception_handler(lambda _, report: reported.append(report["message"]))
    await (stop_quietly(stock.subscriber) if quietly else stock.subscriber.stop())
    await asyncio.wait([task])
    del task
    await asyncio.sleep(0)
    gc.collect()
    loop.set_exception_handler(None)
    assert ("Task exception was never retrieved" in reported) != quietly


async def test_it_retries_a_refused_read_without_a_pause(stock, monkeypatch):
    sleep = Mock(side_effect=asyncio.sleep)
    monkeypatch.setattr("anyio.sleep", sleep)
    await stock.start()
    await stock.redis.execute_command("ACL", "SETUSER", "default", "-xreadgroup")
    await stock.has_called("xreadgroup", 100)
    sleep.assert_not_called()


async def test_its_parser_gives_the_handler_no_entry_ids(stock):
    async def handler(entries: list[dict]):
        stock.batches.append(entries)

    await stock.start(handler)
    await stock.add(game="any")
    assert await eventually(lambda: stock.batches) == [[{"game": "any"}]]


async def test_its_log_quotes_an_entry_that_fails_validation(stock):
    class Entry(BaseModel):
        game: str

    async def handler(entries: list[Entry]): ...

    await stock.start(handler)
    await stock.add(name="Zelda")
    assert "Zelda" in (await eventually(stock.errors))[0].args[1]


async def test_it_copies_its_stream_twice_for_every_batch(stock, monkeypatch):
    await stock.start(polling_interval=60_000)
    copies, add_prefix = [], StreamSub.add_prefix

    def counted(stream, prefix):
        copies.append(add_prefix(stream, prefix))
        assert copies[-1] is not stream
        return copies[-1]

    monkeypatch.setattr(StreamSub, "add_prefix", counted)
    for count in range(1, 6):
        await stock.add()
        await eventually(lambda count=count: len(stock.batches) == count)
    await eventually(lambda: len(copies) >= 10)
