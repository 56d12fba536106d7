"""`stoneage verify FILE...`: needs no server, and loads none of its code."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from stoneage.bots.parallel import parallel_map, usable_cores
from stoneage.cli.support.errors import BAD_USAGE, FAULT_FOUND, CommandError
from stoneage.files.text import STANDARD_INPUT, UnreadableError
from stoneage.proof import report
from stoneage.proof.files import findings_in
from stoneage.proof.keys_and_receipts import read_keys, read_receipts
from stoneage.proof.words import counted, safe

T = TypeVar("T")

SUFFIXES = (".jsonl", ".ndjson", ".json", ".gz")
# Starting a process takes about as long as verifying this many games.
FILES_WORTH_A_PROCESS = 25


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="an export, a folder of them, or - for stdin"
    )
    parser.add_argument(
        "--key",
        action="append",
        default=[],
        help="demand a signature by this public key, or by one in this file; may be repeated",
    )
    parser.add_argument(
        "--receipt",
        action="append",
        default=[],
        metavar="SEQ:HASH",
        help="demand this commit, or those in this file, as text or JSON; may be repeated",
    )
    parser.add_argument(
        "--strict",
        action="store_true",
        help="exit 1 unless every game has ended, is signed by a --key, and had no chosen seed",
    )
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace) -> int:
    keys = _read_all("--key", args.key, read_keys)
    receipts = _read_all("--receipt", args.receipt, read_receipts)
    paths = [path for given in args.files for path in _exports_at(given)]
    findings: list[report.Findings] = []
    audit_file = partial(findings_in, keys=keys, receipts=receipts)
    for found in _with_progress(parallel_map(audit_file, paths, _jobs(paths)), len(paths)):
        findings += found
        for each in () if args.json else found:
            brief = len(paths) > 1 or len(found) > 1
            print(*report.lines(each, brief=brief, strict=args.strict), sep="\n")
    tally = Counter(each["verdict"] for each in findings)
    short_of_strict = sum(not each["strict"] for each in findings) if args.strict else 0
    if args.json:
        ok = not (tally["failed"] or tally["unreadable"] or short_of_strict)
        print(json.dumps({"ok": ok, "files": findings}, indent=2))
    elif len(findings) > 1:
        total = counted(len(findings), "file" if len(findings) == len(paths) else "export")
        counts = ", ".join(f"{tally[each]} {each}" for each in report.VERDICTS if tally[each])
        strictly = f"; {short_of_strict} not enough for --strict" if short_of_strict else ""
        print("", *report.legend(findings), f"{total}: {counts}{strictly}", sep="\n")
    if tally["failed"] or short_of_strict:
        return FAULT_FOUND
    return BAD_USAGE if tally["unreadable"] else 0


def _jobs(paths: Sequence[str]) -> int:
    """A worker process has neither this one's standard input nor the pipes that a shell gave it."""
    if any(path == STANDARD_INPUT or path.startswith(("/dev/", "/proc/")) for path in paths):
        return 1
    return max(1, min(usable_cores(), len(paths) // FILES_WORTH_A_PROCESS))


def _read_all(flag: str, values: Sequence[str], read: Callable[[str], list[T]]) -> list[T]:
    found = []
    for value in values:
        try:
            found += read(value)
        except UnreadableError as error:
            raise CommandError(safe(f"{flag} {value[:200]}: {error}")) from error
    return found


def _exports_at(given: str) -> list[str]:
    try:
        if not given or not Path(given).is_dir():
            return [given]
    except OSError:
        return [given]  # Reading it will say why.
    found = sorted(
        str(path)
        for path in Path(given).rglob("*")
        # Hidden files are skipped: macOS leaves a `._NAME` beside each file that it copies.
        if path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and path.is_file()
    )
    if not found:
        raise CommandError(safe(f"{given}: no file in this folder ends in {', '.join(SUFFIXES)}"))
    return found


def _with_progress(results: Iterable[T], total: int) -> Iterable[T]:
    if total < 2 or not sys.stderr.isatty():
        yield from results
        return
    from rich.console import Console  # Slow to import.
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(results, total, description="Verifying")
