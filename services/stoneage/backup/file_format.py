"""Writing and reading a backup: the lines of `lines.py` as gzipped JSON Lines."""

import gzip
import shutil
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Annotated, NamedTuple, Self

import orjson
from pydantic import Field, TypeAdapter, ValidationError

from stoneage.backup.errors import BackupError
from stoneage.backup.lines import End, Header, Line, SavedDatabase, SavedGame
from stoneage.database import schema
from stoneage.files.text import UnreadableError, streamed_text
from stoneage.files.wording import quoted
from stoneage.history.formats import FORMAT
from stoneage.history.ids import GameId

MAX_LINE_BYTES = 256 * 2**20
COMPRESSION_LEVEL = 3

_LINE: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="kind")])
_CUT_SHORT = "the backup is cut short"
_NOT_A_BACKUP = "this is damaged, or is not a backup made by stoneage backup"


class BackupWriter:
    """Collects keys and games in a scratch file, and writes the backup when all are known.

    The header comes first, and its format depends on every game that follows. It is compressed
    apart from the rest, since gzip reads several compressed parts in a row as one text.
    """

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._body = gzip.GzipFile("", "wb", COMPRESSION_LEVEL, scratch)
        self._format = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._body.close()

    def add(self, line: Line) -> None:
        text = _encoded(line)
        if len(text) > MAX_LINE_BYTES:
            raise BackupError(f"a key in Redis is over {MAX_LINE_BYTES >> 20} MiB: {line!r}")
        if isinstance(line, SavedGame | SavedDatabase):
            self._format = max(self._format, line.format)
        self._body.write(text)

    def write_to(self, file: IO[bytes], header: Header) -> None:
        self._body.close()
        file.write(gzip.compress(_encoded(header.model_copy(update={"format": self._format}))))
        self._scratch.seek(0)
        shutil.copyfileobj(self._scratch, file)


class Contents(NamedTuple):
    header: Header
    partitions: int
    # The ids of the games that were in Redis, and of those that were in the archive.
    live: set[GameId]
    archived: set[GameId]
    database: SavedDatabase | None = None


def read_header(file: IO[bytes]) -> Header:
    header = next(_lines(file), None)
    if not isinstance(header, Header):
        raise BackupError("this is not a backup made by stoneage backup")
    return header


def read_lines(file: IO[bytes]) -> Iterator[Line]:
    """Raises BackupError, at the latest after the last line, unless the backup is whole."""
    line = None
    for line in _lines(file):
        yield line
    if not isinstance(line, End):
        raise BackupError(_CUT_SHORT)


def check(file: IO[bytes]) -> Contents:
    """Reads the whole backup, and raises BackupError if any of it could not be restored."""
    header, partitions, database = read_header(file), 1, None
    games: dict[str, set[GameId]] = {"live": set(), "archived": set()}
    for line in read_lines(file):
        if isinstance(line, SavedGame):
            games[line.kind].add(line.id)
        elif isinstance(line, SavedDatabase):
            if line.revision not in schema.revisions():
                raise _needs_newer(f"revision {quoted(line.revision)} of the database")
            database = line
        elif isinstance(line, End):
            partitions = line.partitions
    return Contents(header, partitions, games["live"], games["archived"], database)


def _encoded(line: Line) -> bytes:
    return line.model_dump_json().encode() + b"\n"


def _lines(file: IO[bytes]) -> Iterator[Line]:
    file.seek(0)
    # Only a file that starts as a backup can be cut short, or be one from a newer release.
    started = False
    try:
        with streamed_text(file) as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_BYTES), ""), 1):
                if not line.isspace():
                    yield _parsed(line, number, started)
                    started = True
    except EOFError:
        raise BackupError(_CUT_SHORT) from None
    except UnreadableError as error:
        raise BackupError(f"the backup cannot be read, since {error}") from None
    except (gzip.BadGzipFile, zlib.error, UnicodeError):
        raise BackupError(_NOT_A_BACKUP) from None


def _parsed(text: str, line_number: int, started: bool) -> Line:
    try:
        line = _LINE.validate_json(text)
    except ValidationError as error:
        # A later release may shape its lines in any way, but keeps `kind` and `format`.
        with suppress(orjson.JSONDecodeError):
            match orjson.loads(text):
                case {"kind": "stoneage-backup", "format": int(number)} if number > FORMAT:
                    raise _needs_newer(f"format {number}") from None
                case {"kind": str(kind)} if started and _has_unknown_kind(error):
                    raise _needs_newer(f"a line of the kind {quoted(kind)}") from None
        if not started:
            raise BackupError(_NOT_A_BACKUP) from None
        damaged = f"line {line_number} of the backup is damaged"
        raise BackupError(damaged if text.endswith("\n") else _CUT_SHORT) from None
    if isinstance(line, Header | SavedGame) and line.format > FORMAT:
        raise _needs_newer(f"format {line.format}")
    return line


def _has_unknown_kind(error: ValidationError) -> bool:
    return error.errors()[0]["type"] == "union_tag_invalid"


def _needs_newer(what: str) -> BackupError:
    return BackupError(f"the backup uses {what}: this needs a newer stoneage")
