"""Learning that a FastStream subscriber has failed to read.

A subscriber reads in a task of its own, and reports what goes wrong there only to the broker's
logger. So the broker is given a logger that passes the failure on to whoever started the
subscriber. It writes nothing, because FastStream's messages may quote an entry.
"""

import asyncio
import logging
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from faststream.redis.subscriber.usecases import StreamBatchSubscriber


class ReadFailure:
    def __init__(self) -> None:
        self.happened = asyncio.Event()
        # None if FastStream gave no reason. It reports a repeated exception only once an hour.
        self.error: BaseException | None = None


_failure: ContextVar[ReadFailure] = ContextVar("read_failure")


def watch_next_subscriber() -> ReadFailure:
    """Call this before `subscriber.start()`. The subscriber's task inherits the variable."""
    failure = ReadFailure()
    _failure.set(failure)
    return failure


async def stop_quietly(subscriber: StreamBatchSubscriber) -> None:
    """FastStream drops a task that fails as it is stopped, and asyncio would log that as a bug."""
    for task in subscriber.tasks:
        task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
    await subscriber.stop()


class ReadErrorLogger:
    """The broker logs its routine at DEBUG. Anything above is a failed read or an ended task."""

    def log(
        self,
        level: int,
        msg: Any,
        /,
        *,
        exc_info: Any = None,
        extra: Mapping[str, Any] | None = None,
    ) -> None:
        if level > logging.DEBUG and (failure := _failure.get(None)):
            failure.error = failure.error or exc_info
            failure.happened.set()
