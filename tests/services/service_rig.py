"""One copy of a service, in the test's own process."""

from collections.abc import Sequence

from redis.asyncio import Redis

from stoneage.config.settings import Settings
from stoneage.messaging.service import Service
from stoneage.runtime.context import Context
from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import StreamEntry, acknowledge
from tests.support.waiting import eventually

NAME = "placement"
INBOX = keys_of(0).inbox(NAME)
GAME = "0-" + "a" * 24


class Rig:
    """A service that notes and acknowledges its batches, after calling `before` with each."""

    def __init__(self, url, folder):
        self.redis = Redis.from_url(url)
        self.context = Context(Settings(data=folder), url)
        self.service = Service(self.context, NAME)
        self.service.on_inbox(self.handle)
        self.batches = []

    async def before(self, entries):
        pass

    async def handle(self, partition: int, entries: Sequence[StreamEntry]) -> None:
        await self.before(entries)
        await acknowledge(self.context.redis, partition, NAME, entries)
        self.batches.append(entries)

    async def add(self, request="", partition=0, **fields):
        fields = {"game": f"{partition}{GAME[1:]}", "request": request, **fields}
        return await self.redis.xadd(keys_of(partition).inbox(NAME), fields)

    async def handled(self, *requests):
        def so_far():
            return [entry.request.decode() for batch in self.batches for entry in batch]

        await eventually(lambda: len(so_far()) >= len(requests), f"{requests} to be handled")
        assert so_far() == list(requests)

    async def close(self):
        await self.service.stop()
        await self.context.listeners.close()
        await self.context.redis.close()
        await self.redis.aclose()
