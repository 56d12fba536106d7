"""Commands to the primary of a partition, with raw replies and no retries of its own."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from redis.exceptions import OutOfMemoryError, RedisError, ResponseError

from stoneage.store.redis import functions
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.link import Link
from stoneage.store.redis.topology import Address, Topology
from stoneage.store.redis.url import Mode, RedisUrl

Word = str | bytes | int
Command = tuple[Word, ...]

REPLY_SECONDS = 3.0
MAX_CALLS_AT_ONCE = 64
MAX_IDLE_CONNECTIONS = 128

# Error replies that say something about the command. Any other is about Redis, and will pass.
_OUR_FAULT = (
    "WRONGTYPE",
    "NOGROUP",
    "BUSYGROUP",
    "CROSSSLOT",
    "user_function",
    "no such key",
    "unknown command",
    "syntax error",
    "wrong number",
    "Invalid",
    "is not an integer",
)
# These come from inside a Function too, but are about the user's rights or a slot on the move.
_NOT_OUR_FAULT = ("ACL failure", "user executing the script", "non local key")


class Redis:
    def __init__(self, url: str) -> None:
        self.url = RedisUrl.parse(url)
        self.topology = Topology(url)
        self._primaries: dict[int, Address] = {}
        self._idle: defaultdict[Address, list[Link]] = defaultdict(list)
        # For each node, so that calls to one that hangs hold up no other's.
        self._calls: defaultdict[Address | None, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(MAX_CALLS_AT_ONCE)
        )

    async def call(self, partition: int, *command: Word, blocks: float = 0) -> Any:
        return (await self.pipeline(partition, [command], blocks))[0]

    async def fcall(
        self, partition: int, function: str, keys: Sequence[str], args: Sequence[Word]
    ) -> Any:
        return (await self.pipeline(partition, [functions.fcall(function, keys, args)]))[0]

    async def pipeline(
        self, partition: int, commands: Sequence[Command], blocks: float = 0
    ) -> list[Any]:
        """Sends the commands at once on one connection. `blocks` is how long they may wait."""
        if blocks:
            return await self._pipeline(partition, commands, blocks)
        async with self._calls[self._primaries.get(partition)]:
            return await self._pipeline(partition, commands, blocks)

    async def mode(self) -> Mode:
        """Asks Redis whether it is a cluster, so it may raise RedisUnavailableError."""
        if self.url.sentinel_name:
            return "sentinel"
        info = await self.call(0, "INFO", "cluster")
        return "cluster" if b"cluster_enabled:1" in info else "single"

    async def primary(self, partition: int) -> Address:
        if (address := self._primaries.get(partition)) is None:
            address = self._primaries[partition] = await self.topology.primary(partition)
        return address

    def known_primary(self, partition: int) -> Address | None:
        return self._primaries.get(partition)

    async def forget(self, partition: int) -> None:
        """Looks the primary up again next time, and trusts no old connection to it."""
        if (address := self._primaries.pop(partition, None)) is not None:
            self.topology.doubt()
            _close(self._idle.pop(address, []))

    async def follow_sentinel(self) -> None:
        """A primary that Sentinel has replaced gives no sign of it for ten seconds or more."""
        if self.topology.under_sentinel and self._primaries:
            named = await self.topology.primary(next(iter(self._primaries)))
            for partition, address in list(self._primaries.items()):
                if address != named:
                    self._primaries[partition] = named
                    _close(self._idle.pop(address, []))

    async def close(self) -> None:
        while self._idle:
            _close(self._idle.popitem()[1])

    async def _pipeline(
        self, partition: int, commands: Sequence[Command], blocks: float
    ) -> list[Any]:
        try:
            try:
                return await self._exchange(partition, commands, blocks)
            except ResponseError as error:
                if "Function not found" not in str(error):
                    raise
            await self._exchange(partition, [("FUNCTION", "LOAD", "REPLACE", functions.SOURCE)], 0)
            return await self._exchange(partition, commands, blocks)
        except (RedisError, OSError) as error:
            text = str(error)
            if type(error) is ResponseError and _is_our_fault(text):
                raise
            if not isinstance(error, OutOfMemoryError):
                await self.forget(partition)
            raise RedisUnavailableError(f"{type(error).__name__}: {text or 'no answer'}") from None

    async def _exchange(
        self, partition: int, commands: Sequence[Command], blocks: float
    ) -> list[Any]:
        address = self._primaries.get(partition) or await self.primary(partition)
        idle = self._idle[address]
        while idle and idle[-1].ended.done():
            idle.pop()
        link = idle.pop() if idle else await Link.open(self.topology.connection(address))
        replies = await link.ask(commands, REPLY_SECONDS + blocks)
        if len(idle) < MAX_IDLE_CONNECTIONS and self._idle.get(address) is idle:
            idle.append(link)
        else:
            link.close()
        return replies


def pairs(flat: Sequence[Any]) -> dict[Any, Any]:
    """A reply of alternating names and values."""
    words = iter(flat)
    return dict(zip(words, words))  # noqa: B905 (the keyword doubles its cost)


def _is_our_fault(reply: str) -> bool:
    ours = any(sign in reply for sign in _OUR_FAULT)
    return ours and not any(sign in reply for sign in _NOT_OUR_FAULT)


def _close(links: list[Link]) -> None:
    while links:
        links.pop().close()
