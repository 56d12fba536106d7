"""Real Redis servers on loopback: one node, a primary under Sentinel, and a cluster."""

import random
import socket
from contextlib import suppress

import redis
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

from stoneage.embedded.binary import find_redis
from stoneage.store.partitions import hash_tag
from tests.faults.rig.processes import Child

HOST = "127.0.0.1"
SLOTS = 16_384
# How long a primary is silent before it is replaced. Less would trip on a busy machine.
DOWN_AFTER_MS = 2_000
DURABLE = {"appendonly": "yes", "appendfsync": "always", "save": '""'}

_taken = set()


def free_port():
    """A port below the kernel's ephemeral range, so that it stays free while a node restarts."""
    for port in random.SystemRandom().sample(range(15_000, 32_000), 100):
        with socket.socket() as probe, suppress(OSError):
            probe.bind((HOST, port))
            if port not in _taken:
                _taken.add(port)
                return port
    raise OSError("found no free port")


class Node(Child):
    """`options` are lines of redis.conf, with underscores for hyphens.

    With a `machine` of a `Network`, it runs there and not on loopback.
    """

    def __init__(self, spawner, program=None, flags=(), lines=(), machine=None, **options):
        self.host, self.port = machine.address if machine else HOST, free_port()
        self.folder = spawner.folder / f"redis-{self.port}"
        self.folder.mkdir()
        options = {"bind": self.host, "port": self.port, "dir": f'"{self.folder}"', **options}
        if machine:
            options["protected_mode"] = "no"
        if "--sentinel" not in flags:
            options = DURABLE | {"repl_diskless_sync_delay": 0} | options
        lines = [*[f"{name.replace('_', '-')} {value}" for name, value in options.items()], *lines]
        config = self.folder / "redis.conf"
        config.write_text("\n".join(lines) + "\n")
        command = [*(machine.prefix if machine else ()), program or find_redis(), config, *flags]
        super().__init__(spawner, self.folder.name, command)
        self.url = f"redis://{self.host}:{self.port}"
        self.client = redis.Redis(
            self.host, self.port, protocol=2, socket_timeout=30, retry=Retry(NoBackoff(), 0)
        )
        self.launch().ready()

    def ready(self):
        self.wait_until(lambda: self.ask("PING"))
        return self

    def ask(self, *command):
        """Sends a command. Gives None while the node cannot be reached."""
        with suppress(redis.ConnectionError):
            return self.client.execute_command(*command)

    @property
    def replication(self):
        return self.ask("INFO", "replication") or {}

    def wait_for_replicas(self, count):
        # Online is not enough: a new replica acknowledges nothing until it has loaded its copy.
        def confirmed():
            pipeline = self.client.pipeline(transaction=False)
            return pipeline.publish("replicas", "").wait(count, 200).execute()[1] >= count

        self.wait_until(confirmed)


class Sentinels:
    NAME = "games"

    def __init__(self, spawner, replicas=1, new_machine=lambda: None):
        def node(**options):
            return Node(spawner, machine=new_machine(), **options)

        first = node()
        self.nodes = [first]
        self.nodes += [node(replicaof=f"{first.host} {first.port}") for _ in range(replicas)]
        first.wait_for_replicas(replicas)
        lines = [
            f"sentinel monitor {self.NAME} {first.host} {first.port} 2",
            f"sentinel down-after-milliseconds {self.NAME} {DOWN_AFTER_MS}",
            f"sentinel failover-timeout {self.NAME} 5000",
        ]
        self.sentinels = [node(flags=["--sentinel"], lines=lines) for _ in range(3)]
        for sentinel in self.sentinels:
            sentinel.wait_until(lambda each=sentinel: self._knows_all(each, replicas))
        hosts = ",".join(f"{sentinel.host}:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{hosts}/{self.NAME}"

    def primary(self):
        _, port = self.sentinels[-1].ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.NAME)
        return next(node for node in self.nodes if node.port == int(port))

    def fail_over(self):
        def begun():
            # It refuses until it has had a look at a replica.
            with suppress(redis.ResponseError):
                return self.sentinels[1].ask("SENTINEL", "FAILOVER", self.NAME)

        self.sentinels[1].wait_until(begun)

    def _knows_all(self, sentinel, replicas):
        facts = sentinel.client.sentinel_master(self.NAME)
        return (facts["num-other-sentinels"], facts["num-slaves"]) == (2, replicas)


class Cluster:
    def __init__(self, spawner, primaries=3, replicated=False, down_after_ms=DOWN_AFTER_MS):
        self._spawner, self._down_after_ms = spawner, down_after_ms
        self.nodes = []
        first = [self._new_node() for _ in range(primaries)]
        replicas = [self._new_node() for _ in first if replicated]
        for index, node in enumerate(first):
            low, high = SLOTS * index // primaries, SLOTS * (index + 1) // primaries - 1
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            node.ask("CLUSTER", "ADDSLOTSRANGE", low, high)
        self._meet(self.nodes)
        for replica, primary in zip(replicas, first, strict=False):
            replica.ask("CLUSTER", "REPLICATE", primary.id)
        for primary in first[: len(replicas)]:
            primary.wait_for_replicas(1)
        for node in self.nodes:
            node.wait_until(
                lambda n=node: n.ask("CLUSTER", "NODES").count(b"slave") == len(replicas)
            )
        self.url = "redis://" + ",".join(f"{HOST}:{node.port}" for node in first[:2])

    def primary(self, partition):
        ranges = next(node for node in self.nodes if node.alive).ask("CLUSTER", "SLOTS")
        port = next(at[1] for low, high, at, *_ in ranges if low <= slot_of(partition) <= high)
        return next(node for node in self.nodes if node.port == port)

    def add_node(self):
        node = self._new_node()
        self._meet([node])
        return node

    def move(self, partition, target, between_keys=lambda: None):
        """Moves a partition's slot a few keys at a time, as `redis-cli --cluster reshard` does."""
        slot, source = slot_of(partition), self.primary(partition)
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 3):
            between_keys()
            source.ask("MIGRATE", HOST, target.port, "", 0, 30_000, "KEYS", *keys)
        others = [node for node in self.nodes if node.replication["role"] == "master"]
        for node in dict.fromkeys([target, source, *others]):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", target.id)

    def _new_node(self):
        bus = free_port()
        node = Node(
            self._spawner,
            cluster_enabled="yes",
            cluster_port=bus,
            cluster_node_timeout=self._down_after_ms,
            cluster_allow_replica_migration="no",
        )
        node.bus, node.id = bus, node.ask("CLUSTER", "MYID")
        self.nodes.append(node)
        return node

    def _meet(self, newcomers):
        for node in newcomers:
            for other in self.nodes[: self.nodes.index(node)]:
                node.ask("CLUSTER", "MEET", HOST, other.port, other.bus)
        for node in self.nodes:
            node.wait_until(lambda each=node: self._settled(each))

    def _settled(self, node):
        known = node.ask("CLUSTER", "NODES")
        met = all(other.id in known for other in self.nodes) and b"handshake" not in known
        return met and b"cluster_state:ok" in node.ask("CLUSTER", "INFO")


def slot_of(partition):
    return key_slot(hash_tag(partition).encode())
