"""Waiting on conditions, with a time-out that is long enough for a loaded machine."""

import asyncio
import time

PATIENCE_SECONDS = 90


def until(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """Gives the first truthy result of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


async def eventually(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """The same as `until`, for a test whose event loop must keep running meanwhile."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.02)
    return result
