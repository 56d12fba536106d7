"""Commits without the hashes that follow from the others, which are most of a compressed game.

An abridged commit has an empty `prev` and no `hash`. The first and the last stay whole, so the
last one's `prev` still vouches for all between.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from stoneage.history.commit import hash_in, hash_of, sealed

_BLANK = b'"prev":""'


def abridged(commits: Sequence[bytes]) -> list[bytes]:
    """A commit whose hashes do not follow, as in a damaged log, stays whole too."""
    lines = list(commits)
    for index in range(1, len(commits) - 1):
        before, commit = commits[index - 1], commits[index]
        short = commit.rpartition(b',"hash":')[0].replace(_prev(before), _BLANK) + b"}"
        if _BLANK in short and _whole(short, before) == commit:
            lines[index] = short
    return lines


def unabridged(lines: Iterable[bytes]) -> list[bytes]:
    commits: list[bytes] = []
    for line in lines:
        short = commits and _BLANK in line and b'"hash":' not in line
        commits.append(_whole(line, commits[-1]) if short else line)
    return commits


def unabridge_parsed(commits: Iterable[dict[str, Any]]) -> None:
    """The same for commits that have been parsed, in place."""
    prev = None
    for fields in commits:
        if fields.get("prev") == "" and "hash" not in fields:
            fields["prev"] = prev
            fields["hash"] = hash_of(fields)
        prev = fields.get("hash")


def _whole(short: bytes, before: bytes) -> bytes:
    return sealed(short.replace(_BLANK, _prev(before)))[1]


def _prev(before: bytes) -> bytes:
    return b'"prev":"%b"' % hash_in(before).encode()
