"""The games that a process keeps in memory."""

import pytest

from stoneage.history.game import BrokenLogError, Game
from stoneage.store.events.cache import GameCache
from stoneage.store.events.packing import stream_fields
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from tests.support.games import Table
from tests.support.waiting import until


async def write_log(redis, game, entries):
    for seq, entry in enumerate(entries, 1):
        await redis.call(0, "XADD", keys_of(0).log(game), f"{seq}-0", *stream_fields(entry, 1))


async def test_a_cache_drops_an_archived_game_and_keeps_a_running_one(start_server):
    server = start_server(env={"archive_after_seconds": 0})
    ending, running = server.api.create(), server.api.create()
    ending.settled()
    redis = Redis(server.redis_url)
    cache = GameCache(redis, 10)
    seen = await cache.load(0, {ending.id: None, running.id: None})

    ending.post("/resign", 0).raise_for_status()
    with server.redis() as store:
        until(lambda: not store.exists(keys_of(0).log(ending.id)))
    assert cache.find(ending.id, seen[ending.id].hash)
    await cache.drop_archived()
    await redis.close()

    assert [cache.find(game.id, game.hash) for game in seen.values()] == [None, seen[running.id]]


def test_a_proposed_state_is_found_by_its_hash_alone_and_forgotten_if_nobody_asks():
    cache = GameCache(None, 10)
    written, refused = (Game(f"game-{n}", 1, f"hash-{n}") for n in range(2))
    with cache.proposing([written, refused]):
        assert [cache.find(written.id, each) for each in (None, refused.hash)] == [None, None]
        assert cache.find(written.id, written.hash) is written
    assert [cache.find(game.id, game.hash) for game in (written, refused)] == [written, None]


@pytest.mark.parametrize("kept", [2, 3], ids=["lost", "replaced"])
async def test_a_cached_commit_that_a_failover_took_back_is_not_believed(redis_url, kept):
    game = "0-" + "a" * 24
    before, after = Table(game_id=game), Table(game_id=game)
    before.move({"type": "place", "spot": "hunt", "people": 1})
    after.move({"type": "place", "spot": "river", "people": 1})
    redis = Redis(redis_url)
    await write_log(redis, game, after.entries[:kept])
    cache = GameCache(redis, 10)
    cache.keep(before.game)
    found = await cache.load(0, {game: None})
    await redis.close()
    assert found[game].hash == after.steps[kept - 1].game.hash
    assert cache.find(game, before.game.hash) is None


@pytest.mark.parametrize(("seq", "sound"), [(1, True), (2, False), (3, False)])
async def test_a_log_that_ends_before_its_records_commit_has_no_head(redis_url, seq, sound):
    """A record may be older than the log, since it is read first. It is never newer."""
    game, keys, redis = "0-" + "a" * 24, keys_of(0), Redis(redis_url)
    table = Table(game_id=game)
    await write_log(redis, game, table.entries[:2])
    await redis.call(0, "HSET", keys.game(game), "seq", seq, "hash", table.steps[0].game.hash)
    cache, last = GameCache(redis, 10), table.steps[1].game.hash
    try:
        assert (await cache.load(0, {game: last}))[game].hash == last
        if sound:
            assert (await cache.load(0, {game: None}))[game].hash == last
        else:
            with pytest.raises(BrokenLogError, match=f"lacks commit {seq}"):
                await cache.load(0, {game: None})
    finally:
        await redis.close()
