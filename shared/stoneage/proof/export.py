"""An export, read: its commits as plain data, and the names and signatures beside them."""

from typing import Any, NamedTuple

from stoneage.files.objects import Item, objects
from stoneage.files.text import UnreadableError
from stoneage.history.abridging import unabridge_parsed
from stoneage.history.commit import hash_of
from stoneage.history.formats import ARCHIVE_FORMAT, NewerReleaseError, check_readable


class Export(NamedTuple):
    commits: list[Item]
    # None if the file has no line of names, which a server always writes after the commits.
    names: list[str | None] | None = None
    signatures: tuple[Item, ...] = ()


def parse_export(text: str) -> Export:
    commits, signatures, names = [], [], None
    items = objects(text)
    _check_archive_format(items[-1])
    for item in items:
        line, fields, _ = item
        # A commit with no `seq` must fail the audit, and not be skipped as an unknown line.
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
    _check_release(commits)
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


def _check_archive_format(last: Item) -> None:
    match last.fields:
        case {"stored": {"format": int(number)}} if number > ARCHIVE_FORMAT:
            raise UnreadableError(str(NewerReleaseError(f"archive format {number}")), last.line)


def _check_release(commits: list[Item]) -> None:
    """The first commit gives the game's versions. A later one counts if its hash is sound."""
    for commit in commits:
        try:
            match commit.fields:
                case {"events": [{"rules": int(rules)}, *_]}:
                    check_readable(1, rules)
            match commit.fields:
                case {"format": int(format_)}:
                    check_readable(format_)
        except NewerReleaseError as error:
            if commit is commits[0] or commit.fields.get("hash") == hash_of(commit.fields):
                raise UnreadableError(str(error), commit.line) from None
