"""The Redis Functions, each called directly on a real Redis."""

import asyncio

import pytest

from stoneage.history import writing
from stoneage.history.game import Game
from stoneage.history.ids import game_id
from stoneage.rules.events import SeatPlan
from stoneage.store.events import schedule
from stoneage.store.events.append import Outcome, Write, append
from stoneage.store.events.durability import CommitRef, wait_until_durable
from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import unsent
from stoneage.store.queues.requests import REQUEST, Check
from stoneage.store.readmodels import owned
from stoneage.store.readmodels.queries import ListedGame
from stoneage.store.readmodels.updates import Listing, ViewUpdate, write_views
from stoneage.store.redis.client import Redis, pairs
from tests.support.waiting import PATIENCE_SECONDS

KEYS = keys_of(0)
# Round, because Lua is apt to write such a number with an exponent.
NOW_MS = 1_800_000_000_000


@pytest.fixture
async def redis(redis_url):
    client = Redis(redis_url)
    yield client
    await client.close()


def creation(number, **outcome):
    game = game_id(0, bytes([number]) * 15)
    step = writing.create(game, [SeatPlan(), SeatPlan()], "ab" * 32, NOW_MS, seed_chosen=True)
    return Write(unsent(game), Game(game), Outcome(step, **outcome))


async def created(redis, number, **outcome):
    write = creation(number, **outcome)
    assert await append(redis, 0, "table", [write]) == [1]
    return write.outcome.step.game


async def entries(redis, stream):
    return [pairs(fields) for _, fields in await redis.call(0, "XRANGE", stream, "-", "+")]


async def test_a_write_whose_head_has_moved_changes_nothing_and_holds_up_no_other(redis):
    first = await created(redis, 1, due_ms=NOW_MS)
    late = creation(1, due_ms=5, notify=["audit"], changes={"name:0": "Ada"})
    other = creation(2, changes={"name:0": 'Zoë "\\\n🦣'})
    assert await append(redis, 0, "table", [late, other]) == [0, 1]
    assert len(await entries(redis, KEYS.log(first.id))) == 1
    assert float(await redis.call(0, "ZSCORE", KEYS.due, first.id)) == NOW_MS
    assert await entries(redis, KEYS.inbox("audit")) == []
    assert await redis.call(0, "HGET", KEYS.game(first.id), "name:0") is None
    assert await redis.call(0, "HGET", KEYS.game(other.seen.id), "name:0") == 'Zoë "\\\n🦣'.encode()
    commit, private = other.outcome.step.entry
    assert await entries(redis, KEYS.log(other.seen.id)) == [
        {b"commit": commit, b"private": private}
    ]


async def test_webhooks_is_told_only_of_games_that_an_api_key_created(redis):
    plain = await created(redis, 1, notify=["audit", "webhooks"])
    keyed = await created(redis, 2, notify=["audit", "webhooks"], changes={"owner": "key"})
    for service, games in {"audit": [plain, keyed], "webhooks": [keyed]}.items():
        told = [entry[b"game"].decode() for entry in await entries(redis, KEYS.inbox(service))]
        assert told == [game.id for game in games]


async def test_a_service_that_two_fields_call_for_is_told_once(redis):
    fields = {"accounts": "1", "push": "1", "orders:0": "[]"}
    await created(redis, 1, notify=["notices"], notify_if={"bots": "orders:1"}, changes=fields)
    await created(redis, 2, notify_if={"bots": "orders:0"}, changes=fields)
    told = [len(await entries(redis, KEYS.inbox(service))) for service in ("notices", "bots")]
    assert told == [1, 1]


async def test_a_commit_is_confirmed_only_by_its_own_hash_in_the_log(redis):
    game = await created(redis, 1)
    await redis.call(0, "XADD", KEYS.log(game.id), "2-0", "commit", f'not JSON "{game.hash}"}}')
    asked = [(1, game.hash), (1, "0" * 64), (2, game.hash), (3, game.hash)]
    commits = [CommitRef(game.id, *each) for each in asked]
    found = await wait_until_durable(redis, 0, commits, replicas=0, disk=False)
    assert found == [True, False, False, False]


async def sweep(redis, now_ms, copy="one"):
    limits = {"outage_ms": 2_000, "max_skew_ms": 10_000, "recheck_ms": 60_000, "limit": 10}
    return await schedule.sweep(redis, 0, now_ms, copy, **limits)


@pytest.mark.parametrize(("skew_ms", "sweeps"), [(12_000, False), (-12_000, False), (0, True)])
@pytest.mark.slow
async def test_of_two_copies_whose_clocks_differ_only_one_keeps_time(redis, skew_ms, sweeps):
    await created(redis, 1, due_ms=NOW_MS + 10**9)
    for _ in range(3):
        assert await sweep(redis, NOW_MS)
        assert await sweep(redis, NOW_MS + skew_ms, "other") is sweeps
    assert (await schedule.downtimes(redis, 0))[1] == [(0, NOW_MS)]
    async with asyncio.timeout(PATIENCE_SECONDS):  # It takes over once the first has stopped.
        while not await sweep(redis, NOW_MS + skew_ms, "other"):
            await asyncio.sleep(0.1)


async def test_a_sweep_remembers_outages_and_forgets_the_part_that_was_a_jump(redis, monkeypatch):
    monkeypatch.setattr(schedule, "MAX_DOWNTIMES", 2)
    await created(redis, 1, due_ms=NOW_MS + 10**12)
    # An outage, a sweep by a machine that is a little behind, and a jump ahead.
    for after_ms in (0, 5_000, 4_000, 6_000, 10**9):
        await sweep(redis, NOW_MS + after_ms)
    outage = (NOW_MS, NOW_MS + 5_000)
    assert (await schedule.downtimes(redis, 0))[1] == [outage, (NOW_MS + 6_000, NOW_MS + 10**9)]
    assert await entries(redis, KEYS.inbox("table")) == []
    await sweep(redis, NOW_MS + 9_000)
    jump = (NOW_MS + 6_000, NOW_MS + 9_000)
    assert await schedule.downtimes(redis, 0) == (NOW_MS + 9_000, [outage, jump])
    assert len(await entries(redis, KEYS.inbox("table"))) == 1


async def test_a_sweep_asks_once_for_each_due_game_and_notes_an_outage(redis):
    due = await created(redis, 1, due_ms=NOW_MS)
    timed = await created(redis, 2, due_ms=NOW_MS + 10**6, changes={"clock": "1"})
    await created(redis, 3, due_ms=NOW_MS + 10**6)
    for now_ms in (NOW_MS, NOW_MS + 400):
        await sweep(redis, now_ms)
    asked = await entries(redis, KEYS.inbox("table"))
    assert [entry[b"game"].decode() for entry in asked] == [timed.id, due.id]
    check = Check(at_ms=NOW_MS, resumed_ms=NOW_MS)
    assert [REQUEST.validate_json(entry[b"request"]) for entry in asked] == [check, check]
    assert await schedule.downtimes(redis, 0) == (NOW_MS + 400, [(0, NOW_MS)])


async def test_a_keys_list_drops_its_own_oldest_game_however_one_is_added(redis, monkeypatch):
    monkeypatch.setattr(owned, "MAX_GAMES", 2)

    async def listed():
        return [each.decode() for each in await redis.call(0, "ZRANGE", KEYS.owned, 0, -1)]

    one, two, three = [game_id(0, bytes([number]) * 15) for number in (1, 2, 3)]
    await owned.add(redis, 0, "b", [ListedGame(1, one)])
    for created_ms, game in enumerate((one, two, three), 5):
        await owned.add(redis, 0, "a", [ListedGame(created_ms, game)])
    newest, others = f"a:0000000000007:{three}", f"b:0000000000001:{one}"
    assert await listed() == [f"a:0000000000006:{two}", newest, others]

    live = await created(redis, 4, changes={"owner": "a"})
    update = ViewUpdate(live.id, live.seq, live.hash, b"{}", b"", Listing(NOW_MS, in_lobby=False))
    await write_views(redis, 0, [update])
    assert await listed() == [newest, f"a:{NOW_MS}:{live.id}", others]
