"""Read models can be thrown away, and the feed stays short."""

import pytest

from stoneage.catalog import INBOXES
from stoneage.store.keys import keys_of
from stoneage.store.queues.feed_trimming import TAIL_ENTRIES, trim_feed
from stoneage.store.redis.client import Redis
from tests.support.api import SEED
from tests.support.waiting import until

KEYS = keys_of(0)


def read_models(redis):
    views = {key: redis.hgetall(key) for key in redis.keys(KEYS.view("*"))}
    return views, redis.zrange(KEYS.lobby, 0, -1, withscores=True)


def test_rebuild_restores_everything_from_the_logs_alone(start_server):
    server = start_server(env={"archive_after_seconds": 3600})
    server.api.create([{"name": "Ada"}, {}], public=True).view()
    server.api.create([{"bot": "greedy"}] * 2, seed=SEED).ended()
    running = server.api.create(seed=SEED)
    view = running.play(stop=lambda view: view["round"] == 3)
    with server.redis() as redis:
        views, lobby = before = read_models(redis)
        assert (len(views), len(lobby)) == (3, 1)
        redis.delete(*views, KEYS.lobby, KEYS.feed)
        redis.hset(KEYS.view(running.id), mapping={"seq": 10**6, "hash": "x", "views": "{}"})
        redis.zadd(KEYS.lobby, {"0-" + "a" * 24: 1})
        assert server.command("rebuild").returncode == 0
        assert read_models(redis) == before

        redis.delete(*views)
        assert running.view() == view
        until(lambda: not any(redis.xlen(KEYS.inbox(name)) for name in INBOXES), "empty inboxes")


@pytest.fixture
async def feed(redis_url):
    redis = Redis(redis_url)
    await redis.pipeline(0, [("XADD", KEYS.feed, f"{n}-0", "n", n) for n in range(1, 20_001)])

    async def trimmed(retention, **groups):
        for name, position in groups.items():
            await redis.call(0, "XGROUP", "CREATE", KEYS.feed, name, position)
        await trim_feed(redis, 0, retention)
        return await redis.call(0, "XLEN", KEYS.feed)

    trimmed.redis = redis
    yield trimmed
    await redis.close()


# Redis trims by whole nodes of a hundred entries.
def about(length):
    return pytest.approx(length + 50, abs=51)


async def test_the_feed_is_not_trimmed_while_the_projections_group_is_missing(feed):
    assert await feed(100, outside="$") == 20_000


async def test_the_feed_keeps_all_that_the_projection_has_not_acknowledged(feed):
    assert await feed(100, projection="3000-0") == about(17_000)
    read = ("XREADGROUP", "GROUP", "projection", "one", "STREAMS", KEYS.feed, ">")
    await feed.redis.call(0, *read)
    assert await feed(100) == about(17_000)


async def test_a_short_tail_is_kept_for_readers_with_no_group(feed):
    assert await feed(100_000, projection="$") == about(TAIL_ENTRIES)


async def test_an_abandoned_outside_group_holds_back_no_more_than_the_retention(feed):
    assert await feed(100_000, projection="$", outside="0") == 20_000
    assert await feed(8_000) == about(8_000)
