"""Which keys signed each seat's moves, and which moves no key signed."""

from collections.abc import Iterator, Sequence
from typing import Any

from stoneage.history.interventions import Commits
from stoneage.proof.words import counted

# 80 bits: short enough to read aloud, and too long for a host to make a key that shares them.
FINGERPRINT_DIGITS = 20
UNSIGNED_SHOWN = 20

_MADE_BY = {"player": "", "orders": " (orders)", "clock": " (clock)", "bot": " (bot)"}


def fingerprint(key: str) -> str:
    return " ".join(key[start : start + 4] for start in range(0, FINGERPRINT_DIGITS, 4))


def signatures_by_seat(commits: Commits) -> list[dict[str, list[dict[str, Any]]]]:
    """Each seat's `keys` and `unsigned_moves`, from commits that have been verified."""
    seats: list[dict[str, list[dict[str, Any]]]] = [
        {"keys": [], "unsigned_moves": []} for _ in commits[0]["events"][0]["seats"]
    ]
    for commit in commits:
        cause = commit["cause"] or {}
        if "move" not in cause:
            continue
        seat = seats[cause["seat"]]
        if "signature" not in cause:
            seat["unsigned_moves"].append({"seq": commit["seq"], "by": cause["by"]})
        elif isinstance(key := cause["signature"]["key"], str):
            first = {"first_seq": commit["seq"], "first_at": commit["at"]}
            seat["keys"].append({"key": key, "fingerprint": fingerprint(key), **first, "moves": 1})
        else:
            seat["keys"][key]["moves"] += 1
    return seats


def key_lines(keys: Sequence[dict[str, Any]], unsigned: Sequence[dict[str, Any]]) -> Iterator[str]:
    if not keys:
        if unsigned:
            yield "No move is signed."
        return
    for key in keys:
        first = f"first in commit {key['first_seq']} at {key['first_at']}"
        yield f"Key {key['fingerprint']} signed {counted(key['moves'], 'move')}, {first}."
    if not unsigned:
        yield "Every move is signed."
        return
    shown = ", ".join(f"{each['seq']}{_MADE_BY[each['by']]}" for each in unsigned[:UNSIGNED_SHOWN])
    rest = len(unsigned) - UNSIGNED_SHOWN
    more = f", and {rest} more that --json lists" if rest > 0 else ""
    commits = "commit" if len(unsigned) == 1 else "commits"
    yield f"{counted(len(unsigned), 'unsigned move')}: {commits} {shown}{more}."
