"""A cache for what is slow to load. Callers who miss the same key at once share one load."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from cachetools import Cache

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class SharedCache(Generic[Key, Value]):
    """None, an error, and a value that is larger than the whole cache are not kept."""

    def __init__(self, kept: Cache[Key, Value]) -> None:
        self.kept = kept
        self._loading: dict[Key, asyncio.Task[Value]] = {}

    async def get(self, key: Key, load: Callable[[], Awaitable[Value]]) -> Value:
        if (value := self.kept.get(key)) is not None:
            return value
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(self._load(key, load))
        # A caller who gives up must not cancel the load for the others.
        return await asyncio.shield(self._loading[key])

    async def _load(self, key: Key, load: Callable[[], Awaitable[Value]]) -> Value:
        try:
            value = await load()
        finally:
            del self._loading[key]
        if value is not None and self.kept.getsizeof(value) <= self.kept.maxsize:
            self.kept[key] = value
        return value
