"""An export, read: its commits as plain data, and the names and signatures beside them."""

from typing import Any, NamedTuple

from stoneage.files.objects import Item, objects
from stoneage.files.text import UnreadableError
from stoneage.history.abridging import unabridge_parsed
from stoneage.history.commit import FORMAT
from stoneage.rules.state import RULES_VERSION


class Export(NamedTuple):
    commits: list[Item]
    # None if the file has no line of names, which a server always writes after the commits.
    names: list[str | None] | None = None
    signatures: tuple[Item, ...] = ()


def parse_export(text: str) -> Export:
    commits, signatures, names = [], [], None
    for item in objects(text):
        line, fields, _ = item
        # A commit that has lost its `seq` is a fault, not a line to pass over.
        if "seq" in fields or "events" in fields:
            commits.append(item)
        elif isinstance(fields.get("commits"), list):
            commits += [Item(line, _a_commit(each, line)) for each in fields["commits"]]
        elif "signature" in fields:
            signatures.append(item)
        elif "names" in fields:
            names = _names(fields["names"], line)
        elif "stored" in fields:
            unabridge_parsed(commit.fields for commit in commits)  # A file of the archive.
    if not commits:
        raise UnreadableError("it is not an export: no line is a commit", 1)
    _check_kind(commits[0])
    return Export(commits, names, tuple(signatures))


def _a_commit(value: Any, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UnreadableError("`commits` holds something that is not an object", line)
    return value


def _names(names: Any, line: int) -> list[str | None]:
    if not isinstance(names, list) or not all(isinstance(name, str | None) for name in names):
        raise UnreadableError("`names` is not a list of names", line)
    return names


def _check_kind(first: Item) -> None:
    if "players" in first.fields and "events" not in first.fields:
        raise UnreadableError("it is a view of a game, not its export", first.line)
    match first.fields:
        case {"format": int(version)} if version > FORMAT:
            newer = f"format {version}"
        case {"events": [{"rules": int(version)}, *_]} if version > RULES_VERSION:
            newer = f"version {version} of the rules"
        case _:
            return
    raise UnreadableError(f"the game uses {newer}, which needs a newer stoneage", first.line)
