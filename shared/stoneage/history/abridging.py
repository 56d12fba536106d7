"""Commits without the hashes that follow from the others, which are most of a compressed game.

An abridged commit has an empty `prev` and no `hash`. The first and the last stay whole, so the
last one's `prev` still vouches for all between.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from stoneage.history.commit import canonical, hash_of, seal


def abridged(commits: Sequence[bytes]) -> list[bytes]:
    """A commit that could not be restored byte for byte, as in a damaged log, stays whole too."""
    lines, prev = list(commits), None
    for index, commit in enumerate(commits[:-1]):
        fields = _parsed(commit)
        digest = fields.pop("hash", None)
        if prev and fields.get("prev") == prev and seal(canonical(fields))[1] == commit:
            fields["prev"] = ""
            lines[index] = orjson.dumps(fields)
        prev = digest
    return lines


def unabridged(lines: Iterable[bytes]) -> list[bytes]:
    commits, prev = [], None
    for line in lines:
        fields = _parsed(line)
        if _is_abridged(fields):
            fields["prev"] = prev
            prev, commit = seal(canonical(fields))
        else:
            prev, commit = fields.get("hash"), line
        commits.append(commit)
    return commits


def unabridge_parsed(commits: Iterable[dict[str, Any]]) -> None:
    """The same for commits that have been parsed, in place."""
    prev = None
    for fields in commits:
        if _is_abridged(fields):
            fields["prev"] = prev
            fields["hash"] = hash_of(fields)
        prev = fields.get("hash")


def _is_abridged(fields: dict[str, Any]) -> bool:
    return fields.get("prev") == "" and "hash" not in fields


def _parsed(line: bytes) -> dict[str, Any]:
    """Empty for a damaged line, which is then kept as it is."""
    try:
        fields = orjson.loads(line)
    except orjson.JSONDecodeError:
        return {}
    return fields if isinstance(fields, dict) else {}
