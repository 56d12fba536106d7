"""Auditing the exports in a file. It is one function, so that worker processes can run it."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from stoneage.files.objects import Item
from stoneage.files.text import UnreadableError, read_text
from stoneage.proof import report
from stoneage.proof.export import read_export, split_exports
from stoneage.proof.report import Findings
from stoneage.proof.verdict import SeenCommit, audit


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """An audit keeps many objects and makes no cycles, so looking for them only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_cycle_collection()
def findings_in(path: str, keys: Sequence[str], receipts: Sequence[SeenCommit]) -> list[Findings]:
    """One for each export. Where the file has several, `export` counts them from 1."""
    try:
        exports = split_exports(read_text(path))
    except UnreadableError as error:
        return [report.of_unreadable(path, error)]
    found = [_of_export(path, lines, keys, receipts) for lines in exports]
    if len(found) == 1:
        return found
    return [{**each, "export": number} for number, each in enumerate(found, 1)]


def _of_export(
    path: str, lines: list[Item], keys: Sequence[str], receipts: Sequence[SeenCommit]
) -> Findings:
    try:
        export = read_export(lines)
    except UnreadableError as error:
        return report.of_unreadable(path, error)
    return report.of_verdict(path, audit(export, keys, receipts), export)
