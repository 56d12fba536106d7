"""Games played against running services, and the check at their end."""

import asyncio
import random
from contextlib import asynccontextmanager

import aiohttp

from stoneage.store.redis.client import Redis
from tests.faults.rig import checks
from tests.faults.rig.channels import Gateways
from tests.faults.rig.players import Players

FINISH_SECONDS = 180
SETTLE_SECONDS = 60


class Load:
    def __init__(self, services, redis, gateways, players):
        self.services, self.redis, self.gateways, self.players = services, redis, gateways, players

    async def findings(self, failed_over=False, seconds=FINISH_SECONDS):
        """Plays every game out. The list is empty if no check found anything wrong."""
        await self.players.finish(seconds)
        games = self.players.games
        findings = await checks.check_redis(self.redis, games, max(SETTLE_SECONDS, seconds / 4))
        async with asyncio.timeout(seconds):
            findings += await checks.check_games(self.gateways, games, failed_over)
        return findings + checks.check_processes(self.services.copies)


@asynccontextmanager
async def playing(
    services, tables, *, think_seconds=0.05, seed=1, ports=None, redis_url=None, **games
):
    """Keeps a game going at each table. `games` are further options of `Players`.

    Where proxies stand in between, `ports()` gives the gateways' and `redis_url` is the check's.
    """
    redis = Redis(redis_url or services.settings["redis_url"])
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        gateways = Gateways(session, ports or services.gateways, random.Random(seed))
        players = Players(gateways, seed, tables, think_seconds, **games)
        try:
            yield Load(services, redis, gateways, players)
        finally:
            await players.stop()
            await redis.close()
