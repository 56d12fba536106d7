"""How much one address or API key may ask. Counts live in Redis, so they hold across gateways."""

import asyncio
import hashlib
import ipaddress
import math
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from starlette.types import Scope

from stoneage.gateway.problems import Problem, Trouble
from stoneage.runtime.context import Context, now_ms
from stoneage.store.keys import META, keys_of
from stoneage.store.redis.client import Command, pairs
from stoneage.store.redis.errors import RedisUnavailableError

PERIOD_MS = {"minute": 60_000, "day": 86_400_000}
# Reading more commits than this is a costly request.
FEW_COMMITS = 100
RECOUNT_SECONDS = 300
FULL_RETRY_SECONDS = 30
SOCKETS_RETRY_SECONDS = 5


def address_of(scope: Scope) -> str:
    """Who is asking, as a digest. One IPv6 customer has a whole /64, so that counts as one."""
    host = (scope.get("client") or ("unknown",))[0]
    with suppress(ValueError):
        address = ipaddress.IPv6Address(host)
        host = str(address.ipv4_mapped or int(address) >> 64)
    return hashlib.sha256(host.encode()).hexdigest()[:20]


class Limits:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._settings = context.settings
        self._sockets: Counter[str] = Counter()
        self._waiting: Counter[str] = Counter()
        self._open = 0

    async def new_game(self, address: str, key: str | None = None) -> None:
        most = self._settings.key_games_per_minute if key else self._settings.games_per_minute
        await self.count(Trouble.TOO_MANY_GAMES, key or address, most)
        if key is None:
            # A game can hold memory for weeks, so the minute's allowance is not for every minute.
            await self.count(Trouble.TOO_MANY_GAMES, address, self._settings.games_per_day, "day")

    async def costly_request(self, address: str, key: str | None = None) -> None:
        """One that reads a whole log, or puts a service to work."""
        most = self._settings.key_requests_per_minute if key else self._settings.requests_per_minute
        await self.count(Trouble.TOO_MANY_REQUESTS, key or address, most)

    async def count(self, trouble: Trouble, who: str, most: int, period: str = "minute") -> None:
        key = keys_of(META).named(f"rate:{trouble.name.lower()}:{period}:{who}")
        expiry = ("PEXPIRE", key, PERIOD_MS[period], "NX")
        commands: list[Command] = [("INCR", key), expiry, ("PTTL", key)]
        count, _, left_ms = await self._context.redis.pipeline(META, commands)
        if count > most:
            detail = f"{trouble.value[1]} The limit is {most} a {period}."
            raise Problem(trouble, detail, max(1, math.ceil(left_ms / 1000)))

    async def room_for_a_game(self, partition: int) -> None:
        """What is left of Redis's memory is kept for the games that are running."""
        node = await self._context.nodes.of(partition)
        if 0 < node.max_memory * self._settings.memory_full_percent < node.used_memory * 100:
            raise Problem(Trouble.SERVER_FULL, retry_after=FULL_RETRY_SECONDS)

    @asynccontextmanager
    async def socket(self, address: str) -> AsyncIterator[None]:
        """Holds one of an address's WebSockets or event streams."""
        try:
            with self._holding(self._sockets, address):
                if await self._publish_sockets(address) > self._settings.sockets_per_address:
                    raise self._too_many_sockets()
                yield
        finally:
            with suppress(RedisUnavailableError):
                await asyncio.shield(self._publish_sockets(address))

    @contextmanager
    def long_poll(self, address: str) -> Iterator[None]:
        """These last seconds, so each gateway counts only its own."""
        with self._holding(self._waiting, address):
            yield

    async def keep_counts_alive(self) -> None:
        while True:
            await asyncio.sleep(RECOUNT_SECONDS)
            with suppress(RedisUnavailableError):
                for address in list(self._sockets):
                    await self._publish_sockets(address)

    @contextmanager
    def _holding(self, held: Counter[str], address: str) -> Iterator[None]:
        full = self._open >= self._settings.sockets_per_gateway
        if full or held[address] >= self._settings.sockets_per_address:
            raise self._too_many_sockets()
        held[address] += 1
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1
            held[address] -= 1
            if not held[address]:
                del held[address]

    async def _publish_sockets(self, address: str) -> int:
        """Tells the other gateways how many this one holds, and gives the sum of those alive."""
        key, copy = keys_of(META).named(f"sockets:{address}"), self._context.copy_id
        mine = self._sockets[address]
        commands: list[Command] = [
            ("HSET", key, copy, mine) if mine else ("HDEL", key, copy),
            ("EXPIRE", key, 3 * RECOUNT_SECONDS),
            ("HGETALL", key),
        ]
        counts = pairs((await self._context.redis.pipeline(META, commands))[-1])
        others = {each.id for each in self._context.membership.present(now_ms())} - {copy}
        return mine + sum(int(count) for each, count in counts.items() if each.decode() in others)

    def _too_many_sockets(self) -> Problem:
        return Problem(Trouble.TOO_MANY_SOCKETS, retry_after=SOCKETS_RETRY_SECONDS)
