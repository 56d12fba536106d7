"""An archived game is read and replayed once, however many ask, and never shows an erased name."""

import asyncio

import pytest
from cachetools import LRUCache

from stoneage.audit.erasing import Wanted, erase
from stoneage.config.settings import Settings
from stoneage.gateway.games import replays
from stoneage.gateway.games.snapshots import Snapshots
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame
from stoneage.rules.causes import Resign
from stoneage.runtime.context import Context
from stoneage.store.readmodels.views import RenderedViews, render
from stoneage.store.shared_cache import SharedCache
from tests.support.games import Table

GAME = "0-" + "a" * 24


@pytest.fixture
def table():
    played = Table(game_id=GAME)
    while played.game.seq < 2 * replays.COMMITS_BETWEEN_STATES + 2:
        played.move()
    played.act(Resign(seat=0))
    assert played.state.over
    return played


@pytest.fixture
async def contexts(redis_url, tmp_path, table):
    """Those of two processes, whose archive holds the game."""
    both = [Context(Settings(data=tmp_path), redis_url) for _ in range(2)]
    head = {"seq": str(table.game.seq), "hash": table.game.hash, "holder": ""}
    record = Record({**head, "players": "2", "name:0": "Ada", "name:1": "Ben"})
    both[0].archive.write(StoredGame(GAME, record, table.entries))
    yield both
    for context in both:
        await context.redis.close()


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


async def test_many_readers_share_one_read_and_one_replay(contexts, table, monkeypatch):
    context = contexts[0]
    kept = replays.Replays(context.logs)
    snapshots = Snapshots(context, kept)
    reads = counted(monkeypatch, context.archive, "read")
    folds, lucks = counted(monkeypatch, replays, "_states"), counted(monkeypatch, replays, "luck")

    first, *others = await asyncio.gather(*[snapshots.current(GAME) for _ in range(8)])
    assert all(each.view(0) == first.view(0) for each in others)
    for step in table.steps:
        then = await snapshots.past(GAME, first.record, step.game.seq)
        assert then.view(0) == RenderedViews(render(step.game)).view(0)
    assert await kept.luck(GAME, first.record) == await kept.luck(GAME, first.record)
    assert (await context.logs.stored_game(GAME)).entries == table.entries
    assert await context.logs.entries(GAME, 3, 5) == table.entries[3:5]
    assert (len(reads), len(folds), len(lucks)) == (1, 1, 1)

    gateway, command = contexts
    await erase(command, Wanted("Ada"))
    assert (await snapshots.current(GAME)).record.names == [None, "Ben"]
    assert (await gateway.logs.stored_game(GAME)).record.names == [None, "Ben"]
    assert len(reads) == 1


async def test_the_cache_keeps_no_failure_no_absence_and_nothing_beyond_its_size():
    cache = SharedCache(LRUCache(4, getsizeof=len))

    async def fail():
        raise OSError

    async def get(key, value):
        return await cache.get(key, lambda: asyncio.sleep(0, value))

    with pytest.raises(OSError):
        await cache.get("a", fail)
    assert [await get("a", value) for value in (None, "large", "abc", "x")] == [
        None,
        "large",
        "abc",
        "abc",
    ]
    await get("b", "de")
    assert dict(cache.kept) == {"b": "de"}


async def test_a_reader_who_gives_up_does_not_stop_the_others():
    cache, loaded = SharedCache(LRUCache(1)), asyncio.Future()
    impatient, patient = (asyncio.create_task(cache.get("a", lambda: loaded)) for _ in range(2))
    await asyncio.sleep(0)
    impatient.cancel()
    await asyncio.wait([impatient])
    loaded.set_result("value")
    assert await patient == "value"
