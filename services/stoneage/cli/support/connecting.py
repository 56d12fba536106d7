"""For commands that reach Redis: their settings, and a Redis to talk to."""

import argparse
import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

import uvloop
from pydantic import ValidationError

from stoneage.archive.files import ArchiveError
from stoneage.cli.support.errors import CommandError
from stoneage.config.doubts import doubts
from stoneage.config.settings import Settings
from stoneage.database.errors import DatabaseUnavailableError, NoDatabaseError
from stoneage.embedded.errors import EmbeddedError
from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.history.formats import NewerReleaseError
from stoneage.observability import logs
from stoneage.preflight.findings import Finding, errors_among, in_one_line
from stoneage.preflight.redis_needs import check_reachable
from stoneage.runtime.context import Context
from stoneage.store.events.packing import DamagedEntryError
from stoneage.store.redis.errors import BadUrlError, RedisUnavailableError

T = TypeVar("T")
Check = Callable[[Context], Awaitable[list[Finding]]]


class Storage(NamedTuple):
    url: str
    embedded: EmbeddedRedis | None


def add_storage_options(parser: argparse.ArgumentParser) -> None:
    # With a default, a subcommand's parser would overwrite a value given before the subcommand.
    parser.add_argument(
        "--redis-url", metavar="URL", default=argparse.SUPPRESS, help="use this Redis"
    )
    parser.add_argument(
        "--data",
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="the folder of the embedded Redis and the archive",
    )


def read_settings(args: argparse.Namespace, **overrides: Any) -> Settings:
    """The environment, then any flag that has a setting's name, then `overrides`."""
    flags = {name: getattr(args, name, None) for name in Settings.model_fields}
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**{**given, **overrides})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        where = f"--{name.replace('_', '-')}" if name in given else f"STONEAGE_{name.upper()}"
        cause = first["msg"].removeprefix("Value error, ")
        raise CommandError(f"{where}: {cause}") from None


def load_settings(args: argparse.Namespace, **overrides: Any) -> Settings:
    """As `read_settings`. It also sets up logging, and warns of doubtful variables."""
    settings = read_settings(args, **overrides)
    logs.configure(settings)
    if not getattr(args, "child", False):
        _warn_once(*doubts(os.environ))
    return settings


@cache
def _warn_once(*sentences: str) -> None:
    """Some commands load their settings twice."""
    for sentence in sentences:
        logs.logger("settings").warning(sentence)


@contextmanager
def storage(settings: Settings) -> Iterator[Storage]:
    """The given Redis, or the embedded one. Errors of storage become a CommandError."""
    try:
        if settings.redis_url is not None:
            yield Storage(settings.redis_url.get_secret_value(), None)
        else:
            with EmbeddedRedis(settings.data) as embedded:
                yield Storage(embedded.url, embedded)
    except BadUrlError as error:
        raise CommandError(f"--redis-url or STONEAGE_REDIS_URL: {error}") from None
    except DatabaseUnavailableError as error:
        raise CommandError(f"the database cannot be used: {error}") from None
    except (
        EmbeddedError,
        RedisUnavailableError,
        ArchiveError,
        NoDatabaseError,
        DamagedEntryError,
        NewerReleaseError,
    ) as error:
        raise CommandError(str(error)) from None


def refuse_or_warn(findings: list[Finding]) -> None:
    if errors := errors_among(findings):
        raise CommandError(in_one_line(errors))
    for finding in dict.fromkeys(findings):
        if finding.level == "warning":
            logs.logger(finding.subject.lower()).warning(str(finding))


def run_connected(
    args: argparse.Namespace, work: Callable[[Context], Awaitable[T]], check: Check | None = None
) -> T:
    """Runs `work` against the Redis that the flags name, unless `check` finds an error."""
    settings = load_settings(args)

    async def connected(url: str) -> T:
        context = Context(settings, url)
        try:
            refuse_or_warn(await check_reachable(context))
            if check is not None:
                refuse_or_warn(errors_among(await check(context)))
            return await work(context)
        finally:
            await context.close()

    with storage(settings) as found, asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        return runner.run(connected(found.url))


def run_on_existing(
    args: argparse.Namespace, work: Callable[[Context], Awaitable[T]], check: Check | None = None
) -> T:
    """As `run_connected`, but creates no data folder: a mistyped one is an error."""
    settings = load_settings(args)
    if settings.redis_url is None and not (settings.data.expanduser() / "redis").is_dir():
        raise CommandError(f"{settings.data} holds no server's data: give --data or --redis-url")
    return run_connected(args, work, check)
