"""Looking up a host name."""

import asyncio
import socket

LOOKUP_SECONDS = 2.0


async def addresses_of(name: str) -> list[str]:
    """Empty if it has none, or if no answer comes in time."""
    try:
        async with asyncio.timeout(LOOKUP_SECONDS):
            loop = asyncio.get_running_loop()
            found = await loop.getaddrinfo(name, None, type=socket.SOCK_STREAM)
    except OSError:
        return []
    return sorted({str(address[0]) for *_, address in found})
