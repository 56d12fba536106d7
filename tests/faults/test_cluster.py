"""Whole games on Redis Cluster, while it and the services over it change shape."""

import asyncio
import time
from collections import Counter

import pytest

from stoneage.history.ids import partition_of
from stoneage.store.partitions import META
from tests.faults.rig.engines import Cluster
from tests.faults.rig.load import playing
from tests.faults.rig.processes import Services

pytestmark = pytest.mark.slow

PARTITIONS = 3


def services_on(spawner, cluster):
    services = Services(spawner, cluster.url)
    assert services.command("partitions", PARTITIONS) == f"{PARTITIONS}\n"
    services.add()
    return services


def busiest_partition(play):
    running = Counter(partition_of(game.id) for game in play.players.games if not game.over)
    return running.most_common(1)[0][0]


async def test_killing_a_primary_loses_no_move(spawner):
    cluster = Cluster(spawner, replicated=True)
    assert len({cluster.primary(partition) for partition in range(PARTITIONS)}) > 1
    async with playing(services_on(spawner, cluster), tables=4, think_seconds=0.01) as play:
        await play.players.play_on(10)
        partition = busiest_partition(play)
        old = cluster.primary(partition)
        old.stop()
        await play.players.play_on(10)
        assert cluster.primary(partition) is not old
        assert await play.findings(failed_over=True) == []


async def test_slots_move_to_a_new_node_while_games_run(spawner):
    cluster = Cluster(spawner)
    async with playing(services_on(spawner, cluster), tables=4, think_seconds=0.02) as play:
        await play.players.play_on(5)
        new = await asyncio.to_thread(cluster.add_node)
        for partition in (busiest_partition(play), META):
            # Slowly, so that services meet a slot that is half here and half there.
            await asyncio.to_thread(cluster.move, partition, new, lambda: time.sleep(0.1))
            await play.players.play_on(5)
            assert cluster.primary(partition) is new
        assert await play.findings() == []
    assert new.ask("INFO", "commandstats")["cmdstat_fcall"]["calls"] > 0
