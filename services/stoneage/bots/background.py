"""Slow work for an inbox entry, done in a task so that the rest of the inbox does not wait."""

import asyncio
from collections.abc import Coroutine

from stoneage.history.ids import GameId
from stoneage.observability.logs import error_fields, logger
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.redis.errors import RedisUnavailableError


class BackgroundTasks:
    """An entry stays pending until its task acknowledges it, so a crash loses nothing."""

    def __init__(self) -> None:
        self._tasks: dict[tuple[GameId, bytes], asyncio.Task[None]] = {}

    def is_handling(self, entry: StreamEntry) -> bool:
        return (entry.game, entry.id) in self._tasks

    def start(self, entry: StreamEntry, work: Coroutine[None, None, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            del self._tasks[entry.game, entry.id]
            error = None if task.cancelled() else task.exception()
            if error is not None and not isinstance(error, RedisUnavailableError):
                logger("bots").error("a bot's task failed", game=entry.game, **error_fields(error))

        task = self._tasks[entry.game, entry.id] = asyncio.create_task(work)
        task.add_done_callback(finished)

    def cancel(self) -> None:
        for task in self._tasks.values():
            task.cancel()
