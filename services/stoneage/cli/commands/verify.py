"""`stoneage verify FILE...`: needs no server, and loads none of its code."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import Progress

from stoneage.cli.support.errors import BAD_USAGE, FAULT_FOUND, CommandError
from stoneage.files.text import UnreadableError, read_text
from stoneage.proof import report
from stoneage.proof.export import parse_export
from stoneage.proof.keys_and_receipts import read_keys, read_receipts
from stoneage.proof.verdict import SeenCommit, audit
from stoneage.proof.words import counted, safe

T = TypeVar("T")

SUFFIXES = (".jsonl", ".ndjson", ".json", ".gz")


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
        help="demand this commit, or those in this file, one a line; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace) -> int:
    keys = _read_all("--key", args.key, read_keys)
    receipts = _read_all("--receipt", args.receipt, read_receipts)
    paths = [path for given in args.files for path in _exports_at(given)]
    findings = []
    for path in _with_progress(paths):
        findings.append(_findings(path, keys, receipts))
        if not args.json:
            print(*report.lines(findings[-1], brief=len(paths) > 1), sep="\n")
    tally = Counter(each["verdict"] for each in findings)
    if args.json:
        ok = not (tally["failed"] or tally["unreadable"])
        print(json.dumps({"ok": ok, "files": findings}, indent=2))
    elif len(paths) > 1:
        counts = ", ".join(f"{tally[each]} {each}" for each in report.VERDICTS if tally[each])
        print("", *report.legend(findings), f"{counted(len(paths), 'file')}: {counts}", sep="\n")
    if tally["failed"]:
        return FAULT_FOUND
    return BAD_USAGE if tally["unreadable"] else 0


def _findings(path: str, keys: Sequence[str], receipts: Sequence[SeenCommit]) -> dict[str, Any]:
    try:
        export = parse_export(read_text(path))
    except UnreadableError as error:
        return report.of_unreadable(path, error)
    return report.of_verdict(path, audit(export, keys, receipts), export.names)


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


def _with_progress(paths: Sequence[str]) -> Iterable[str]:
    with Progress(
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=len(paths) < 2 or not sys.stderr.isatty(),
    ) as progress:
        yield from progress.track(paths, description="Verifying")
