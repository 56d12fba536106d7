"""The host's list of names that no account or guest may have."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from stoneage.database.name_keys import folded, name_key
from stoneage.files.text import UnreadableError, read_text

MAX_BYTES = 2**20
MOST_ENTRIES = 20_000

_QUOTES = "\"'“”„‘’"


class ForbiddenNames:
    """An entry forbids a name that has it as whole words. A `*` lets the word go on at that end."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._parts = {
            ("" if entry.startswith("*") else " ") + key + ("" if entry.endswith("*") else " ")
            for entry in entries
            for key in _keys(entry.strip("*"))
            if key
        }

    def __contains__(self, name: str) -> bool:
        if not self._parts:
            return False  # Without loading the list of look-alikes.
        padded = [f" {key} " for key in _keys(name)]
        return any(part in each for part in self._parts for each in padded)

    @classmethod
    def read(cls, path: Path | None) -> Self:
        """Raises UnreadableError."""
        return cls() if path is None else cls(entries_in(read_text(str(path), MAX_BYTES)))


def entries_in(text: str) -> list[str]:
    """One to a line, or set apart as a spreadsheet or a JSON list has them."""
    entries = []
    for number, line in enumerate(text.split("\n"), 1):
        if re.search(r"[\x00-\x08\x0e-\x19]|^\{\\rtf|^%PDF", line):
            raise UnreadableError("this is not plain text: save the file as UTF-8 text", number)
        for cell in re.split(r"[,;\t]", line.partition("#")[0]):
            entry = cell.strip().strip("[]\ufeff\x1a").strip().strip(_QUOTES).strip()
            if "*" in entry.strip("*") or (entry and not entry.strip("* ")):
                raise UnreadableError("a * stands only at the start or the end of a word", number)
            if entry:
                entries.append(entry)
    if len(entries) > MOST_ENTRIES:
        raise UnreadableError(f"it has more than the limit of {MOST_ENTRIES} names")
    return entries


def _keys(name: str) -> set[str]:
    return {name_key(name), name_key(folded(name))}
