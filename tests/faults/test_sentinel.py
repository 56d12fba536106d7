"""Whole games under Sentinel, while the primary is replaced."""

import asyncio

import pytest

from tests.faults.rig.engines import Sentinels
from tests.faults.rig.load import playing
from tests.faults.rig.processes import Services
from tests.support.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture
def sentinels(spawner):
    return Sentinels(spawner)


@pytest.fixture
def services(spawner, sentinels):
    running = Services(spawner, sentinels.url)
    running.add()
    return running


async def test_killing_the_primary_and_a_sentinel_loses_no_move(sentinels, services):
    old = sentinels.primary()
    async with playing(services, tables=4, think_seconds=0.01) as play:
        await play.players.play_on(10)
        sentinels.sentinels[0].stop()
        old.stop()
        await play.players.play_on(10)
        assert sentinels.primary() is not old
        assert await play.findings(failed_over=True) == []


async def test_a_primary_that_is_replaced_while_it_runs_accepts_no_more(sentinels, services):
    """It takes writes for ten seconds more, and drops them when Sentinel makes it a replica."""
    old = sentinels.primary()
    async with playing(services, tables=4, think_seconds=0.01) as play:
        await play.players.play_on(10)
        await asyncio.to_thread(sentinels.fail_over)
        await asyncio.to_thread(until, lambda: sentinels.primary() is not old)
        await play.players.play_on(10)
        await asyncio.to_thread(until, lambda: old.replication.get("role") == "slave")
        assert await play.findings(failed_over=True) == []
