"""The JSON objects of a text: one a line, pretty-printed one after another, or in an array."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import orjson

from stoneage.files.text import UnreadableError

MAX_DEPTH = 32
# A game of 200 rounds for four has about 17,000 commits and 500,000 values.
MAX_OBJECTS = 100_000
MAX_VALUES = 2_000_000
# Larger integers lose precision in JavaScript and in many JSON tools.
MAX_NUMBER = 2**53 - 1

# What may stand between objects. Besides white space: the byte-order marks of files that were
# joined, the Ctrl-Z with which DOS tools end a file, and the record separator of `jq --seq`.
_GAP = re.compile(r"[ \t\n\ufeff\x1a\x1e]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FRACTION = re.compile(r"\.[0-9]++[,\]}]")
_SAFE_INTEGERS = orjson.OPT_STRICT_INTEGER
_TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"


class Item(NamedTuple):
    """An object, the line on which it starts, and its text where that is at hand."""

    line: int
    fields: dict[str, Any]
    text: bytes = b""


def objects(text: str) -> list[Item]:
    if len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES:
        raise UnreadableError(f"it holds more than the limit of {MAX_VALUES:,} values")
    items = _compact_lines(text) or list(islice(_Scanner(text).items(), MAX_OBJECTS + 1))
    if len(items) > MAX_OBJECTS:
        raise UnreadableError(f"it holds more than the limit of {MAX_OBJECTS:,} objects")
    if not items:
        raise UnreadableError("it is empty")
    return items


def _compact_lines(text: str) -> list[Item] | None:
    """The objects of a text as a server writes it, in a third of the scanner's time; else None.

    A line that is spelt again exactly as it was has no repeated key, no number beyond the limit and
    no half of a surrogate pair. Whatever else the scanner would refuse or change is left to it.
    """
    # orjson spells a number with a positive exponent only if it is beyond the limit.
    if _FRACTION.search(text) or "e+" in text:
        return None
    items = []
    try:
        lines = text.encode().removesuffix(b"\n").split(b"\n", MAX_OBJECTS)
        for number, line in enumerate(lines, 1):
            fields = orjson.loads(line)
            if type(fields) is not dict or orjson.dumps(fields, None, _SAFE_INTEGERS) != line:
                return None
            if line.count(b"{") + line.count(b"[") > MAX_DEPTH:
                _check(fields, 1)
            items.append(Item(number, fields, line))
    except (ValueError, orjson.JSONEncodeError):
        return None
    return items


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._line = 1
        self._decoder = json.JSONDecoder(
            object_pairs_hook=_without_repeats,
            parse_int=_number,
            parse_float=_number,
            parse_constant=_number,
        )

    def items(self) -> Iterator[Item]:
        while char := self._peek():
            if char == "[":
                yield from self._array()
            else:
                yield self._object()

    def _array(self) -> Iterator[Item]:
        self._advance(self._at + 1)
        if self._peek() != "]":
            yield self._object()
        while (char := self._peek()) == ",":
            self._advance(self._at + 1)
            yield self._object()
        if char != "]":
            raise self._unexpected("a comma or the array's end")
        self._advance(self._at + 1)

    def _object(self) -> Item:
        if self._peek() != "{":
            raise self._unexpected("a JSON object")
        try:
            fields, end = self._decoder.raw_decode(self._text, self._at)
            _check(fields, 1)
        except json.JSONDecodeError as error:
            raise self._malformed(error) from error
        except RecursionError as error:
            raise UnreadableError(_TOO_DEEP, self._line) from error
        except ValueError as error:
            raise UnreadableError(str(error), self._line) from error
        item = Item(self._line, fields)
        self._advance(end)
        return item

    def _peek(self) -> str:
        if gap := _GAP.match(self._text, self._at):
            self._advance(gap.end())
        return self._text[self._at : self._at + 1]

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _unexpected(self, wanted: str) -> UnreadableError:
        found = self._text[self._at : self._at + 24].partition("\n")[0]
        if not found:
            return UnreadableError("the file is cut short inside its array", self._line)
        return UnreadableError(f"expected {wanted}, found {found!r}", self._line)

    def _malformed(self, error: json.JSONDecodeError) -> UnreadableError:
        if error.msg.startswith("Unterminated") or _is_cut_off(self._text[error.pos :].strip()):
            return UnreadableError("the file is cut short inside this object", self._line)
        cause = error.msg.removesuffix(" at").lower()
        start = "" if error.lineno == self._line else f", in the object from line {self._line}"
        return UnreadableError(f"not JSON at column {error.colno}: {cause}{start}", error.lineno)


def _is_cut_off(rest: str) -> bool:
    """Whether the rest of the text is empty, or only the beginning of a JSON literal."""
    return any(word.startswith(rest) for word in ("true", "false", "null", "-"))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Parsers differ on which of a key's two values counts, which a forger could exploit."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key[:40]!r} appears twice in one object")
    return fields


def _number(text: str) -> int | float:
    """As in RFC 8785, 12.0 is 12."""
    number = float(text)
    if not abs(number) <= MAX_NUMBER:
        raise ValueError(f"the number {text[:24]} is outside the limit of ±(2^53 - 1)")
    return int(number) if number.is_integer() else number


def _check(value: dict[str, Any] | list[Any], depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(_TOO_DEEP)
    for part in (*value, *value.values()) if isinstance(value, dict) else value:
        if isinstance(part, str):
            if not part.isascii() and _SURROGATE.search(part):
                raise ValueError("a string holds half of a surrogate pair")
        elif isinstance(part, (dict, list)):
            _check(part, depth + 1)
