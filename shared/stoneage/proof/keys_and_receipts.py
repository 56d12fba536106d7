"""What an auditor brings besides the export: the host's keys, and a player's receipts."""

import re
from collections.abc import Iterator
from os.path import exists

from stoneage.files.objects import objects
from stoneage.files.text import STANDARD_INPUT, UnreadableError, read_text
from stoneage.files.wording import quoted
from stoneage.history.ids import Seq
from stoneage.proof.signing import KEY_PATTERN
from stoneage.proof.verdict import SeenCommit

# Room for a receipt for every commit of the longest game, even in UTF-16.
MAX_BYTES = 4 * 2**20

# A line that is neither blank nor a comment. A byte-order mark is left where files were joined.
_ENTRY = re.compile(r"^(?:[^\S\n]|\ufeff)*+([^#\s].*)", re.MULTILINE)
_RECEIPT = re.compile(r"0*([1-9]\d{0,8})\s*:\s*([0-9a-f]{64})", re.ASCII)
_A_RECEIPT = "SEQ:HASH, with 64 hex digits"
_A_KEY = "a public key of 64 hex digits"


def read_receipts(given: str) -> list[SeenCommit]:
    """One receipt or a file of them: as SEQ:HASH, one a line, or as the API's JSON."""
    inline = _RECEIPT.fullmatch(given.strip().lower()) or (_is_json(given) and not exists(given))  # noqa: PTH110
    text = given if inline else _file(given, _A_RECEIPT)
    receipts = []
    for line, entry in _answers(text) if _is_json(text) else _entries(text, _A_RECEIPT):
        match = _RECEIPT.fullmatch(entry.lower())
        if match is None:
            raise UnreadableError(f"expected {_A_RECEIPT}, found {quoted(entry)}", line)
        receipts.append(SeenCommit(Seq(int(match[1])), match[2]))
    return receipts


def read_keys(given: str) -> list[str]:
    """One key, a file with one a line, or a saved answer of GET /v1/signing-keys."""
    text = given if re.fullmatch(KEY_PATTERN, given.strip().lower()) else _file(given, _A_KEY)
    served = text.lstrip().startswith("{")
    keys = []
    for line, entry in _served_keys(text) if served else _entries(text, _A_KEY):
        if not re.fullmatch(KEY_PATTERN, entry.lower()):
            raise UnreadableError(f"expected {_A_KEY}, found {quoted(entry)}", line)
        keys.append(entry.lower())
    return keys


def _file(path: str, wanted: str) -> str:
    if path != STANDARD_INPUT and not exists(path):  # noqa: PTH110 (Path raises on a long name)
        raise UnreadableError(f"it is neither a file nor {wanted}")
    return read_text(path, MAX_BYTES)


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def _entries(text: str, wanted: str) -> Iterator[tuple[int, str]]:
    line, at = 1, None
    for entry in _ENTRY.finditer(text):
        line += text.count("\n", at or 0, entry.start())
        at = entry.start()
        yield line, entry[1].rstrip()
    if at is None:
        # An empty file must not look like a check that passed.
        raise UnreadableError(f"it is empty: expected {wanted}")


def _answers(text: str) -> Iterator[tuple[int, str]]:
    for line, fields, _ in objects(text):
        if "seq" not in fields or "hash" not in fields:
            raise UnreadableError(f"expected `seq` and `hash`, found {quoted(fields)}", line)
        yield line, f"{fields['seq']}:{fields['hash']}"


def _served_keys(text: str) -> Iterator[tuple[int, str]]:
    for line, fields, _ in objects(text):
        keys = fields.get("keys")
        if not isinstance(keys, list) or not keys:
            raise UnreadableError("it lists no `keys`", line)
        for key in keys:
            yield line, str(key.get("key") if isinstance(key, dict) else key)
