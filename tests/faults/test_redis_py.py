"""Why the store finds primaries itself, and not with redis-py's `Sentinel` and `RedisCluster`.

Each test shows one of those going wrong where the store does not. If redis-py's half of a test
fails, redis-py has changed, and may be able to take over from `store/redis/discovery.py`.
"""

import signal
from contextlib import suppress

import pytest
from redis.asyncio.cluster import RedisCluster
from redis.asyncio.sentinel import Sentinel
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ResponseError

from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from tests.faults.rig.engines import HOST, Cluster, Node

pytestmark = pytest.mark.slow


def partition_on(cluster, node):
    return next(each for each in range(20) if cluster.primary(each) is node)


async def test_sentinel_names_the_old_primary_while_a_replica_holds_up_the_failover(spawner):
    old = Node(spawner)
    new = Node(spawner, replicaof=f"{HOST} {old.port}")
    slow = Node(spawner, replicaof=f"{HOST} {old.port}", replica_priority=0)
    old.wait_for_replicas(2)
    watcher = Node(spawner, flags=["--sentinel"], lines=[f"sentinel monitor g {HOST} {old.port} 1"])
    watcher.wait_until(
        lambda: [each["flags"] for each in watcher.client.sentinel_slaves("g")] == ["slave"] * 2
    )
    ours = Redis(f"redis+sentinel://{HOST}:{watcher.port}/g")
    await ours.call(0, "PING")
    slow.send(signal.SIGSTOP)

    def failover_begun():
        with suppress(ResponseError):  # Until Sentinel has had a look at the replicas.
            return watcher.ask("SENTINEL", "FAILOVER", "g")

    watcher.wait_until(failover_begun)
    question = ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "g")
    watcher.wait_until(lambda: int(watcher.ask(*question)[1]) == new.port)

    async with Sentinel([(HOST, watcher.port)]) as sentinel, sentinel.master_for("g") as theirs:
        await theirs.set("theirs", 1)
    await ours.follow_sentinel()
    await ours.call(0, "SET", "ours", 1)
    await ours.close()
    assert (old.client.keys(), new.client.keys()) == ([b"theirs"], [b"ours"])


async def test_a_cluster_pipeline_waits_on_another_node_than_it_wrote_to(spawner):
    cluster = Cluster(spawner, primaries=2)
    written = cluster.nodes[1]
    partition = partition_on(cluster, written)
    commands = [("INCR", keys_of(partition).named("count")), ("WAIT", 0, 10)]

    async with RedisCluster(HOST, written.port) as theirs:
        pipeline = theirs.pipeline()
        for command in commands:
            pipeline.execute_command(*command)
        await pipeline.execute()
    assert "cmdstat_wait" not in written.ask("INFO", "commandstats")

    ours = Redis(cluster.url)
    assert await ours.pipeline(partition, commands) == [2, 0]
    await ours.close()
    assert "cmdstat_wait" in written.ask("INFO", "commandstats")


async def test_the_cluster_client_cannot_start_while_the_first_primary_is_down(spawner):
    cluster = Cluster(spawner, primaries=2, down_after_ms=60_000)
    down, up = cluster.nodes
    partition = partition_on(cluster, up)
    down.stop()

    with pytest.raises(RedisConnectionError):
        await RedisCluster(HOST, up.port, require_full_coverage=False).initialize()

    ours = Redis(cluster.url)
    assert await ours.call(partition, "INCR", keys_of(partition).named("count")) == 1
    await ours.close()
