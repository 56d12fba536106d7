"""A game that cannot go on is tried again and again, and has one dead letter."""

import json

import pytest
from redis import Redis

from stoneage.config.settings import Settings
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events import schedule
from stoneage.store.keys import keys_of
from stoneage.store.queues import dead_letters, inbox
from stoneage.store.queues.requests import TimeUp
from stoneage.table import app as table
from tests.support.samples import plain
from tests.support.waiting import eventually

GAME = "0-" + "a" * 24


@pytest.mark.parametrize("kept", [(0, 2), (0, 1)], ids=["broken chain", "lost end"])
async def test_a_game_with_a_damaged_log_has_one_dead_letter(redis_url, tmp_path, kept):
    context, keys = Context(Settings(data=tmp_path), redis_url), keys_of(0)
    redis, service = context.redis, table.create(context)
    entries = plain().entries[:3]
    for seq, index in enumerate(kept, 1):
        await redis.call(0, "XADD", keys.log(GAME), f"{seq}-0", "commit", entries[index].commit)
    head = json.loads(entries[-1].commit)["hash"]
    await redis.call(0, "HSET", keys.game(GAME), "seq", 3, "hash", head)

    async def letters_after(*requests):
        await redis.call(0, "ZADD", keys.due, 0, GAME)
        limits = {"outage_ms": 10**6, "max_skew_ms": 10**6, "recheck_ms": 10**6, "limit": 9}
        assert await schedule.sweep(redis, 0, now_ms(), context.copy_id, **limits)
        for request in requests:
            await inbox.send(redis, "table", GAME, request)
        with Redis.from_url(redis_url) as client:
            await eventually(lambda: not client.xlen(keys.inbox("table")))
        return [letter async for letter in dead_letters.listed(redis, [0])]

    await service.start()
    try:
        (letter,) = await letters_after()
        assert (letter.game, letter.error.partition(":")[0]) == (GAME, "BrokenLogError")
        assert await letters_after("", TimeUp(decision=1).model_dump_json()) == [letter]
        await dead_letters.discard(redis, letter)
        assert len(await letters_after()) == 1
        # What a player asked for does not come again by itself, so it is kept.
        assert len(await letters_after('{"type": "join"}')) == 2
    finally:
        await service.stop()
        await redis.close()
