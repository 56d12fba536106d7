"""`stoneage up`: everything, from one command."""

import argparse
import socket
from contextlib import AsyncExitStack

import uvloop

from stoneage.catalog import SERVICES
from stoneage.cli.support.children import children
from stoneage.cli.support.connecting import Storage, add_storage_options, load_settings, storage
from stoneage.cli.support.hosting import DEFAULT_PORT, hosting, listen, stop_signal
from stoneage.cli.support.network import EVERY_ADDRESS, lan_address
from stoneage.config.settings import Settings
from stoneage.observability import output
from stoneage.runtime.context import now_ms
from stoneage.runtime.waiting import wait_for
from stoneage.store.deployment import registry


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", help=f"the port ({DEFAULT_PORT}); 0 takes a free one")
    parser.add_argument("--lan", action="store_true", help="listen on the network, not loopback")
    parser.add_argument("--split", action="store_true", help="a process for each service")
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    output.protect("stdout")
    settings = load_settings(args)
    host = EVERY_ADDRESS if args.lan else settings.host
    listener = listen(host, DEFAULT_PORT if settings.port is None else settings.port)
    shown = lan_address() if host == EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{listener.getsockname()[1]}{settings.path_prefix}"
    if args.lan and settings.public_url is None:
        settings = settings.model_copy(update={"public_url": address})
    with storage(settings) as found:
        uvloop.run(_up(settings, found, listener, address, args.split))
    return 0


async def _up(
    settings: Settings, found: Storage, listener: socket.socket, address: str, split: bool
) -> None:
    stop, started_ms = stop_signal(), now_ms()
    async with AsyncExitStack() as stack:
        here, apart = ((), SERVICES) if split else (SERVICES, ())
        hosted = hosting(settings, found, here, listener, for_children=apart)
        context = await stack.enter_async_context(hosted)
        if split:
            await stack.enter_async_context(children(listener, _variables(settings, found)))
        while split and not await wait_for(stop, 0.1):
            copies = (await registry.membership(context.redis)).copies
            if {copy.service for copy in copies if copy.seen_ms > started_ms} >= set(SERVICES):
                break
        if not stop.is_set():
            print(f"Stone Age is ready at {address}", flush=True)
        await stop.wait()


def _variables(settings: Settings, found: Storage) -> dict[str, str]:
    """What the children need beyond this process's own environment."""
    return {
        "STONEAGE_REDIS_URL": found.url,
        "STONEAGE_DATA": str(settings.data),
        "STONEAGE_PUBLIC_URL": settings.public_url or "",
        "STONEAGE_LOG_MOVES": str(bool(settings.log_moves)),
    }
