"""Reaching a server's storage without creating any."""

import argparse
from collections.abc import Awaitable, Callable
from typing import TypeVar

from stoneage.cli.connecting import load_settings, run_connected
from stoneage.cli.errors import CommandError
from stoneage.runtime.context import Context

T = TypeVar("T")


def run_on_existing(args: argparse.Namespace, work: Callable[[Context], Awaitable[T]]) -> T:
    """A mistyped folder must not pass for an empty server."""
    settings = load_settings(args)
    if settings.redis_url is None and not (settings.data.expanduser() / "redis").is_dir():
        raise CommandError(f"{settings.data} holds no server's data: give --data or --redis-url")
    return run_connected(args, work)
