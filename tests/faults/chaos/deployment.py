"""What a chaos run breaks: one Redis, two copies of each service, and the links between them."""

import asyncio
from collections import defaultdict

import redis.asyncio

from stoneage.store.deployment.registry import PARTITIONS as PARTITIONS_KEY
from stoneage.store.keys import keys_of
from tests.faults.rig.engines import HOST, Node
from tests.faults.rig.processes import Services
from tests.faults.rig.proxy import Link

PARTITIONS = 2
COPIES = 2


class Deployment:
    """Each set of copies has its own link to Redis, and each gateway a link from the players."""

    def __init__(self, spawner):
        # Redis starts by replaying all since its last rewrite, and some kills should land in one.
        self.node = Node(spawner, auto_aof_rewrite_min_size="8mb")
        self.node.ask("ZADD", PARTITIONS_KEY, PARTITIONS, "count")
        self.services = Services(spawner, self.node.url)
        self.admin = redis.asyncio.Redis(host=HOST, port=self.node.port, protocol=2)
        self.keys = [keys_of(partition) for partition in range(PARTITIONS)]
        self.links = {"Redis": [], "players": []}
        # A process or a link suffers one fault at a time.
        self.busy = defaultdict(asyncio.Lock)
        # Stream entries that have gone by, to be delivered again much later.
        self.seen_entries = []
        self.games = []
        # The games whose way into the archive has been blocked.
        self.obstructed = set()

    async def __aenter__(self):
        for _ in range(COPIES):
            link = await Link(lambda: self.node.port).open()
            self.links["Redis"].append(link)
            await asyncio.to_thread(self.services.add, redis_url=f"redis://{HOST}:{link.port}")
        for gateway in self.services.of("gateway"):
            self.links["players"].append(await Link(lambda each=gateway: each.port).open())
        return self

    async def __aexit__(self, *_):
        for link in (*self.links["Redis"], *self.links["players"]):
            link.close()
        await self.admin.aclose()

    def gateways(self):
        return [link.port for link in self.links["players"]]

    def processes(self, name):
        return [self.node] if name == "Redis" else self.services.of(name)
