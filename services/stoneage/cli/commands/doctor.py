"""`stoneage doctor`: what is wrong with a deployment, and how to mend it."""

import argparse
import os
import re
from collections.abc import Iterator

import orjson
import uvloop

from stoneage.cli.support.connecting import add_storage_options, read_settings, storage
from stoneage.cli.support.errors import FAULT_FOUND, CommandError
from stoneage.cli.support.server_url import read_server_url
from stoneage.config.doubts import doubts
from stoneage.config.settings import Settings
from stoneage.config.values import unquoted
from stoneage.doctor.inside import check_from_inside
from stoneage.doctor.outside import check_from_outside
from stoneage.observability import logs
from stoneage.preflight.findings import Finding, errors_among
from stoneage.proof.words import counted, safe
from stoneage.runtime.context import Context

PATIENCE_SECONDS = 10
MAX_PATIENCE_SECONDS = 600


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With --url alone it needs no Redis, and checks only what a player would meet. "
        "Exits with 1 if it finds an error."
    )
    parser.add_argument("--url", help="play a short game at this address (default: STONEAGE_URL)")
    parser.add_argument("--key", help="an API key to create it with (default: STONEAGE_API_KEY)")
    parser.add_argument(
        "--timeout",
        type=float,
        default=PATIENCE_SECONDS,
        metavar="SECONDS",
        help=f"how long each step of that game may take ({PATIENCE_SECONDS})",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    url, key = _url(args), unquoted(args.key or _variable("API_KEY"))
    if not 0 < args.timeout <= MAX_PATIENCE_SECONDS:
        raise CommandError(f"--timeout takes seconds, above 0 and up to {MAX_PATIENCE_SECONDS}")
    if not re.fullmatch(r"[!-~]*", key):
        raise CommandError("--key or STONEAGE_API_KEY: give it as `stoneage keys add` printed it")
    findings: list[Finding] = []

    def report(finding: Finding) -> None:
        findings.append(finding)
        if not args.json:
            print("\n".join(map(safe, _lines(finding))), flush=True)

    if args.url is None or {"redis_url", "data"} & vars(args).keys() or _variable("REDIS_URL"):
        for finding in _inside(args):
            report(finding)
    if url:
        check_from_outside(url, key or None, args.timeout, report)
    healthy = not errors_among(findings)
    if args.json:
        found = {"healthy": healthy, "findings": [each._asdict() for each in findings]}
        print(orjson.dumps(found, option=orjson.OPT_INDENT_2).decode())
    else:
        print(_summary(findings, played=bool(url)))
    return 0 if healthy else FAULT_FOUND


def _variable(name: str) -> str:
    return unquoted(os.environ.get(f"STONEAGE_{name}", ""))


def _url(args: argparse.Namespace) -> str | None:
    if args.url is None and not _variable("URL"):
        return None
    # A login would take the place of the seats' tokens, and be printed.
    return re.sub(r"(?<=://)[^/]*@", "", read_server_url(args.url or _variable("URL")))


def _inside(args: argparse.Namespace) -> Iterator[Finding]:
    for sentence in doubts(os.environ):
        yield Finding("warning", "settings", *sentence.rsplit(": ", 1))
    try:
        settings = read_settings(args)
    except CommandError as error:
        name, _, remedy = str(error).partition(": ")
        yield Finding("error", "settings", f"{name} cannot be used", remedy)
        return
    logs.configure(settings)
    yield Finding("ok", "settings", "every setting is understood")
    if settings.redis_url is None and not (settings.data / "redis").is_dir():
        problem = f"{settings.data} holds no server's data"
        yield Finding(
            "error", "Redis", problem, "give the server's --data or --redis-url, or --url"
        )
        return
    try:
        with storage(settings) as found:
            findings = uvloop.run(_connected(settings, found.url))
    except CommandError as error:
        findings = [Finding("error", "Redis", str(error), "check --redis-url or --data, and Redis")]
    yield from findings


async def _connected(settings: Settings, url: str) -> list[Finding]:
    context = Context(settings, url)
    try:
        return await check_from_inside(context)
    finally:
        await context.redis.close()


def _lines(finding: Finding) -> Iterator[str]:
    yield f"{finding.level:8}{finding.subject}: {finding.problem}"
    if finding.remedy:
        yield f"{'':8}To mend it: {finding.remedy}"


def _summary(findings: list[Finding], played: bool) -> str:
    levels = [finding.level for finding in findings]
    counts = [
        counted(levels.count(level), level) for level in ("error", "warning") if level in levels
    ]
    summary = f"\n{' and '.join(counts)}." if counts else "\nNothing is wrong."
    return summary if played else f"{summary} With --url, a game is played through the proxy too."
