"""A move is answered only once it is where a crash or a failover would find it."""

import signal

import pytest

from tests.faults.rig.engines import HOST, Node
from tests.faults.rig.processes import Services
from tests.support.api import Api
from tests.support.tools import tool
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def first_move(spawner, node, **settings):
    """A game, and the seat and body of its first move."""
    services = Services(spawner, node.url, **settings)
    services.add(["gateway", "table", "placement", "projection"])
    api = Api(f"http://{HOST}:{services.gateways()[0]}")
    game = api.create()
    return game, *game.turn()


def replicas_of(spawner, primary, count):
    replicas = [Node(spawner, replicaof=f"{HOST} {primary.port}") for _ in range(count)]
    primary.wait_for_replicas(count)
    return replicas


def holds(node, game, receipt):
    entry = f"{receipt['seq']}-0"
    found = node.client.xrange(f"stoneage:{{p0}}:log:{game.id}", entry, entry)
    return bool(found) and receipt["hash"].encode() in found[0][1][b"commit"]


def test_with_min_replicas_no_move_is_accepted_until_the_replica_has_it(spawner):
    primary = Node(spawner)
    (replica,) = replicas_of(spawner, primary, 1)
    game, seat, body = first_move(spawner, primary, min_replicas=1)
    replica.stop()
    # The first is applied, and the second finds it in the log. Neither may be called safe.
    assert [game.post("/moves", seat, body).status_code for _ in range(2)] == [202, 202]
    replica.launch().ready()
    assert holds(replica, game, game.move(seat, body).json())


def test_a_replica_that_hangs_is_waited_for_and_then_given_up(spawner):
    """Any replica may be the next primary, so one of two is not enough."""
    primary = Node(spawner)
    sound, hung = replicas_of(spawner, primary, 2)
    game, seat, body = first_move(spawner, primary)
    hung.send(signal.SIGSTOP)
    assert game.post("/moves", seat, body).status_code == 202
    assert holds(sound, game, game.move(seat, body).json())
    assert primary.replication["connected_slaves"] == 2  # Redis has yet to give up on it.


@pytest.mark.parametrize(("fsync", "waits"), [("everysec", True), ("always", False)])
def test_the_disk_is_waited_for_only_where_redis_answers_before_it(spawner, fsync, waits):
    node = Node(spawner, tool("redis-8"), appendfsync=fsync)
    game, seat, body = first_move(spawner, node)
    node.ask("CONFIG", "RESETSTAT")
    until(lambda: game.post("/moves", seat, body).status_code == 200)
    assert ("cmdstat_waitaof" in node.ask("INFO", "commandstats")) is waits
