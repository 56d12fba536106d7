"""`stoneage run SERVICE`: one service in one process."""

import argparse
import asyncio
import socket
import sys
from contextlib import suppress

import uvloop

from stoneage.catalog import SERVICES
from stoneage.cli.support.connecting import Storage, add_storage_options, load_settings, storage
from stoneage.cli.support.hosting import DEFAULT_PORT, hosting, listen, stop_signal
from stoneage.config.settings import Settings
from stoneage.observability import output
from stoneage.observability.logs import logger
from stoneage.observability.probes import serve_probes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("service", choices=SERVICES, metavar="SERVICE", help=", ".join(SERVICES))
    parser.add_argument(
        "--port",
        help=f"the gateway's port ({DEFAULT_PORT}); another service serves its probes there",
    )
    parser.add_argument("--host", help="the address to listen on (127.0.0.1)")
    parser.add_argument("--wait", action="store_true", help="wait for Redis if it is not there yet")
    # Hidden flags, which `up --split` passes to the processes that it starts.
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--socket", type=int, help=argparse.SUPPRESS)
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    output.protect("stdout")
    settings = load_settings(args)
    if settings.log_moves is None:
        settings = settings.model_copy(update={"log_moves": True})
    listener = None
    if args.socket is not None:
        listener = socket.socket(fileno=args.socket)
    elif settings.port is not None and not args.child:
        listener = listen(settings.host, settings.port)
    elif args.service == "gateway":
        listener = listen(settings.host, DEFAULT_PORT)
    with storage(settings) as found:
        uvloop.run(_run(args, settings, found, listener))
    return 0


async def _run(
    args: argparse.Namespace, settings: Settings, found: Storage, listener: socket.socket | None
) -> None:
    stop = stop_signal()
    if args.child:
        # Standard input is a pipe from the parent. It closes when the parent ends, even if killed.
        loop = asyncio.get_running_loop()
        loop.add_reader(sys.stdin.fileno(), stop.set)

    async def serve() -> None:
        async with hosting(settings, found, [args.service], listener, args.wait) as context:
            if listener is not None and args.service != "gateway":
                serve_probes(listener, context.health)
            port = listener.getsockname()[1] if listener else None
            logger(args.service).info("started", copy=context.copy_id, port=port)
            started.set()
            await stop.wait()

    started = asyncio.Event()
    serving, stopping = asyncio.create_task(serve()), asyncio.create_task(stop.wait())
    await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if args.child:
        loop.remove_reader(sys.stdin.fileno())
    if not started.is_set():
        serving.cancel()  # It is still waiting for Redis.
    with suppress(asyncio.CancelledError):
        await serving
