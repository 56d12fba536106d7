"""Growing while games run."""

import asyncio

import pytest

from stoneage.history.ids import partition_of
from stoneage.store.keys import keys_of
from tests.faults.rig.engines import Node
from tests.faults.rig.load import playing
from tests.faults.rig.processes import Services

pytestmark = pytest.mark.slow


async def test_partitions_and_copies_are_added_and_views_rebuilt_while_games_run(spawner):
    node = Node(spawner)
    services = Services(spawner, node.url)
    first = services.add()
    async with playing(services, tables=3, think_seconds=0.01) as play:
        players = play.players
        await players.play_on(5)
        await asyncio.to_thread(services.add)
        assert await asyncio.to_thread(services.command, "partitions", 16) == "16\n"

        assert node.client.delete(*node.client.keys(keys_of(0).view("*")))
        rebuilt = await asyncio.to_thread(services.command, "rebuild")
        assert rebuilt.startswith("Rebuilt ")
        assert "Rebuilt 0 " not in rebuilt

        for _ in range(20):
            players.add_table()
            await players.play_on(3)
            if partition_of(players.games[-1].id):
                break
        assert any(partition_of(game.id) for game in players.games)
        # From here on, the new copies alone serve the games that the old ones began.
        for copy in first:
            await asyncio.to_thread(copy.stop)
        assert await play.findings() == []
