"""One backup after another, from Sentinel to a cluster to the embedded Redis."""

import pytest

from stoneage.history.ids import partition_of
from stoneage.store.keys import keys_of
from tests.faults.rig.engines import Cluster, Sentinels
from tests.faults.rig.processes import Spawner
from tests.support.api import RemoteGame
from tests.support.operating import one_line_failure
from tests.support.processes import Server
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def unstarted(folder, **env):
    folder.mkdir()
    return Server(folder, env=env)


def move_in_each(server, created):
    """Gives the commits of each game afterwards."""
    games = [RemoteGame(server.api, each) for each in created]
    for game in games:
        game.move(*game.turn()).raise_for_status()
        game.settled()
    return [game.commits() for game in games]


def test_games_are_carried_from_one_topology_to_the_next(tmp_path, start_server):
    def carry(source, target):
        file = target.log.with_name("backup.gz")
        assert source.command("backup", file).returncode == 0
        source.stop()
        restored = target.command("restore", file)
        assert restored.returncode == 0, restored.stderr
        target.start()
        assert [RemoteGame(target.api, each).commits() for each in created] == commits
        return move_in_each(target, created)

    def in_every_partition():
        created.append(first.api.create().created)
        return len({partition_of(each["id"]) for each in created}) == 3

    with Spawner(tmp_path) as spawner:
        first, cluster = start_server(env={"redis_url": Sentinels(spawner).url}), Cluster(spawner)
        second = unstarted(tmp_path / "second", redis_url=cluster.url)
        third, created = unstarted(tmp_path / "third"), []
        try:
            assert first.command("partitions", 3).returncode == 0
            until(lambda: partition_of(first.api.create().id), "the gateway to use them")
            until(in_every_partition)
            commits = move_in_each(first, created)
            commits = carry(first, second)
            assert len({cluster.primary(partition).port for partition in range(3)}) > 1

            # A scan would miss the keys that have moved already.
            holder = cluster.primary(1)
            slot = holder.ask("CLUSTER", "KEYSLOT", keys_of(1).prefix)
            other = next(node for node in cluster.nodes if node is not holder)
            second.stop()
            holder.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", other.id)
            assert "moving" in one_line_failure(second.command("backup", tmp_path / "torn.gz"), 1)
            assert not (tmp_path / "torn.gz").exists()
            holder.ask("CLUSTER", "SETSLOT", slot, "STABLE")

            carry(second, third)
        finally:
            for server in (second, third):
                if server.process:
                    server.stop()
