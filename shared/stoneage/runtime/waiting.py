"""Waiting for an asyncio event, with a timeout."""

import asyncio
from contextlib import suppress


async def wait_for(change: asyncio.Event, seconds: float) -> bool:
    """Whether the event was set in time."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await change.wait()
    return change.is_set()
