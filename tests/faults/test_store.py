"""The Redis client and the Functions, against nodes that hang, move and fail."""

import asyncio
import signal

import pytest
from redis.exceptions import ResponseError

from stoneage.history.ids import game_id
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame
from stoneage.store.events.logs import GameLogs
from stoneage.store.keys import keys_of
from stoneage.store.redis import pool
from stoneage.store.redis.client import MAX_CALLS_AT_ONCE, Redis
from stoneage.store.redis.errors import BadUrlError, RedisUnavailableError
from stoneage.store.redis.pubsub import Listener
from stoneage.store.redis.url import Address
from tests.faults.rig.engines import HOST, Cluster, Node, free_port, slot_of
from tests.faults.rig.processes import Spawner
from tests.faults.rig.proxy import Link
from tests.support.waiting import until


@pytest.fixture(scope="module")
def spawner(tmp_path_factory):
    with Spawner(tmp_path_factory.mktemp("store")) as shared:
        yield shared


@pytest.fixture(scope="module")
def cluster(spawner):
    return Cluster(spawner, primaries=2, down_after_ms=60_000)


@pytest.fixture
async def redis(cluster):
    client = Redis(cluster.url)
    yield client
    await client.close()


async def test_a_node_that_hangs_holds_up_no_call_to_another(cluster, redis):
    hung = cluster.primary(0)
    elsewhere = next(each for each in range(20) if cluster.primary(each) is not hung)
    await asyncio.gather(redis.call(0, "PING"), redis.call(elsewhere, "PING"))
    hung.send(signal.SIGSTOP)
    try:
        stuck = [asyncio.create_task(redis.call(0, "PING")) for _ in range(MAX_CALLS_AT_ONCE)]
        await asyncio.sleep(0)
        assert await redis.call(elsewhere, "PING") == b"PONG"
        assert not any(call.done() for call in stuck)
    finally:
        hung.send(signal.SIGCONT)
    await asyncio.gather(*stuck, return_exceptions=True)


async def test_a_game_is_removed_whole_while_its_slot_is_moving(cluster, redis):
    """A Function that deletes a key of such a slot is stopped if it touches that key again."""
    source, keys, game = cluster.primary(1), keys_of(1), game_id(1, bytes(15))
    target = next(node for node in cluster.nodes if node is not source)
    source.ask("HSET", keys.game(game), "hash", "head", "seq", 1, "name:0", "Ada")
    source.ask("XADD", keys.log(game), "1-0", "commit", "{}")
    source.ask("HSET", keys.view(game), "seq", 1)
    source.ask("SADD", keys.clocks, game)
    for key in (keys.due, keys.lobby):
        source.ask("ZADD", key, 0, game)
    source.ask("HSET", keys.game(game), "players", 2, "accounts", 1, "account:0", "ada")
    source.ask("ZADD", keys.seated, 0, f"ada:{game}")
    source.ask("CLUSTER", "SETSLOT", slot_of(1), "MIGRATING", target.id)
    stored = StoredGame(game, Record({"hash": "head"}), [])
    try:
        assert await GameLogs(redis, archive=None).remove_archived(stored)
    finally:
        source.ask("CLUSTER", "SETSLOT", slot_of(1), "STABLE")
    assert source.client.keys(f"{keys.prefix}*") == [keys.game(game).encode()]
    assert source.client.hgetall(keys.game(game)) == {b"hash": b"archived"}


async def test_a_sentinel_with_an_outdated_answer_is_not_asked_for_ever(spawner):
    primary, gone = Node(spawner), free_port()
    stale, fresh = [
        Node(spawner, flags=["--sentinel"], lines=[f"sentinel monitor games {HOST} {port} 2"])
        for port in (gone, primary.port)
    ]
    redis = Redis(f"redis+sentinel://{HOST}:{stale.port},{HOST}:{fresh.port}/games")
    with pytest.raises(RedisUnavailableError):
        await redis.call(0, "PING")
    assert await redis.call(0, "PING") == b"PONG"
    await redis.close()


async def test_sentinels_may_have_a_login_of_their_own(spawner):
    primary = Node(spawner)
    lines = [f"sentinel monitor games {HOST} {primary.port} 1", "user ada on >secret +@all"]
    sentinel = Node(spawner, flags=["--sentinel"], lines=lines)
    sentinel.ask("ACL", "SETUSER", "default", "resetpass")
    url = f"redis+sentinel://{HOST}:{sentinel.port}/games"
    with pytest.raises(RedisUnavailableError, match="Authentication required"):
        await Redis(url).primary(0)
    redis = Redis(f"{url}?sentinel_username=ada&sentinel_password=secret")
    assert await redis.primary(0) == Address(HOST, primary.port)


async def test_a_write_whose_reply_is_lost_is_not_sent_again(spawner):
    """Not even when the URL asks redis-py for retries."""
    node = Node(spawner)
    link = await Link(lambda: node.port).open()
    redis = Redis(f"redis://{HOST}:{link.port}?retry_on_timeout=true")
    assert await redis.call(0, "INCR", "count") == 1
    link.dropping = True
    lost = asyncio.create_task(redis.call(0, "INCR", "count"))
    await asyncio.to_thread(until, lambda: link.dropped)
    link.dropping = False
    link.cut()
    with pytest.raises(RedisUnavailableError):
        await lost
    assert await redis.call(0, "GET", "count") == b"2"
    await redis.close()
    link.close()


async def test_no_call_gets_the_reply_to_an_earlier_one(redis):
    key = keys_of(3).named("list")
    with pytest.raises(ResponseError):
        await redis.pipeline(3, [("NO-SUCH-COMMAND",), ("ECHO", "late")])
    assert await redis.call(3, "ECHO", "first") == b"first"
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(redis.call(3, "BLPOP", key, 0, blocks=60), 0.05)
    assert await redis.call(3, "ECHO", "second") == b"second"


async def test_a_call_to_a_node_that_hangs_ends_and_the_next_one_works(cluster, redis, monkeypatch):
    await redis.call(0, "PING")
    hung = cluster.primary(0)
    hung.send(signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch, pytest.raises(RedisUnavailableError, match="Timeout"):
            patch.setattr(pool, "REPLY_SECONDS", 0.1)
            await redis.call(0, "ECHO", "late")
    finally:
        hung.send(signal.SIGCONT)
    assert await redis.call(0, "ECHO", "next") == b"next"


async def test_a_listener_follows_its_slot_and_says_that_it_may_have_missed_something(
    cluster, redis
):
    listener, heard, channel = Listener(redis, 4), asyncio.Queue(), keys_of(4).named("channel")
    listener.listen(keys_of(4).named("left"), lambda _: None)
    await listener.listen(channel, heard.put_nowait).subscribed()
    listener.leave(keys_of(4).named("left"))
    assert heard.get_nowait() == b""
    target = next(node for node in cluster.nodes if node is not cluster.primary(4))
    await asyncio.to_thread(cluster.move, 4, target)
    assert await asyncio.wait_for(heard.get(), 60) == b""
    assert target.ask("SPUBLISH", channel, "moved") == 1
    assert await asyncio.wait_for(heard.get(), 60) == b"moved"
    await listener.close()


@pytest.mark.slow
async def test_a_listener_replaces_a_connection_that_has_gone_silent(spawner):
    node = Node(spawner)
    link = await Link(lambda: node.port).open()
    redis = Redis(f"redis://{HOST}:{link.port}")
    listener, heard = Listener(redis, 0), asyncio.Queue()
    await listener.listen("channel", heard.put_nowait).subscribed()
    link.dropping = True
    node.ask("SPUBLISH", "channel", "lost")
    await asyncio.to_thread(until, lambda: link.dropped)
    link.dropping = False
    assert [await asyncio.wait_for(heard.get(), 60) for _ in range(2)] == [b"", b""]
    await listener.close()
    await redis.close()
    link.close()


async def test_a_listener_outlives_an_error_that_nobody_foresaw(redis, monkeypatch):
    errors, primary = [RuntimeError("unforeseen")], redis.primary

    async def fail_once(partition):
        if errors:
            raise errors.pop()
        return await primary(partition)

    monkeypatch.setattr(redis, "primary", fail_once)
    listener, heard = Listener(redis, 2), asyncio.Queue()
    listener.listen(keys_of(2).updates("game"), heard.put_nowait)
    assert await asyncio.wait_for(heard.get(), 60) == b""
    assert not errors
    await listener.close()


@pytest.mark.parametrize(
    "url",
    [
        "http://:hunter2@localhost",
        "redis+sentinel://:hunter2@localhost",
        "redis+other://:hunter2@localhost",
        "redis://:hunter2@localhost:port",
        "redis://:hunter2@localhost?colour=red",
        "unix://:hunter2@",
        "redis://:4711/hunter2@localhost",
        "redis://default:#hunter2@localhost",
        "redis://hunter2?x@localhost",
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(BadUrlError) as refusal:
        Redis(url)
    assert "hunter2" not in str(refusal.value)
