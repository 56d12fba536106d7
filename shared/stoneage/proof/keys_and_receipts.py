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

_RECEIPT = re.compile(r"0*([1-9]\d{0,8})\s*:\s*([0-9a-f]{64})", re.ASCII)
_A_RECEIPT = "SEQ:HASH, with 64 hex digits"
_A_KEY = "a public key of 64 hex digits"


def read_receipts(given: str) -> list[SeenCommit]:
    """One receipt, or a file with one a line."""
    text = given if _RECEIPT.fullmatch(given.strip().lower()) else _file(given, _A_RECEIPT)
    receipts = []
    for line, entry in _entries(text, _A_RECEIPT):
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
    return read_text(path)


def _entries(text: str, wanted: str) -> list[tuple[int, str]]:
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    entries = [(line, entry) for line, entry in lines if entry and not entry.startswith("#")]
    if not entries:
        # An empty file must not look like a check that passed.
        raise UnreadableError(f"it is empty: expected {wanted}")
    return entries


def _served_keys(text: str) -> Iterator[tuple[int, str]]:
    for line, fields, _ in objects(text):
        keys = fields.get("keys")
        if not isinstance(keys, list) or not keys:
            raise UnreadableError("it lists no `keys`", line)
        for key in keys:
            yield line, str(key.get("key") if isinstance(key, dict) else key)
