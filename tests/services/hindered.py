"""The `stoneage` command, with a service that hangs or dawdles over its first batch."""

import asyncio
import sys
import threading
from functools import wraps

from stoneage.cli.main import main
from stoneage.gameplay.writer import Writer
from stoneage.messaging.service import Service
from stoneage.observability import health

how, *words = sys.argv[1:]
handle, stop, stopping = Writer.handle, Service.stop, asyncio.Event()


@wraps(handle)  # FastStream reads the annotations.
async def hindered_handle(*args, **batch):
    print("a batch is in hand", flush=True)
    if how == "blocks":
        threading.Event().wait()
    await stopping.wait()
    await asyncio.sleep(0.2)
    await handle(*args, **batch)


async def noted_stop(service):
    stopping.set()
    await stop(service)


Writer.handle, Service.stop = hindered_handle, noted_stop
health.STALLED_SECONDS = 2
sys.exit(main(words))
