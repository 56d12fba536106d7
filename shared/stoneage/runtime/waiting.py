"""Waiting for something, but not for ever."""

import asyncio
from contextlib import suppress


async def wait_for(change: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await change.wait()
    return change.is_set()
