"""Turning many callers' items into one call to Redis, with no delay when there is only one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_BATCH = 200


class Batcher(Generic[Item, Result]):
    """At most one call runs for each partition. Items that arrive meanwhile go in the next call.

    `send` gives each item's result, or None to leave its future for someone else to complete.
    """

    def __init__(
        self, send: Callable[[int, list[Item]], Awaitable[Sequence[Result | None]]]
    ) -> None:
        self._send = send
        self._queues: dict[int, list[tuple[Item, asyncio.Future[Result]]]] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def add(self, partition: int, item: Item, future: "asyncio.Future[Result]") -> None:
        if partition not in self._queues:
            self._queues[partition] = []
            self._tasks[partition] = asyncio.create_task(self._drain(partition))
        self._queues[partition].append((item, future))

    async def _drain(self, partition: int) -> None:
        queue = self._queues[partition]
        try:
            while queue:
                batch, queue[:] = queue[:MAX_BATCH], queue[MAX_BATCH:]
                try:
                    results = await self._send(partition, [item for item, _ in batch])
                except Exception as error:
                    for _, future in batch:
                        if not future.done():
                            future.set_exception(error)
                else:
                    for (_, future), result in zip(batch, results, strict=True):
                        if result is not None and not future.done():
                            future.set_result(result)
        finally:
            del self._queues[partition]
