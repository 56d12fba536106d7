"""A backup: gzipped JSON Lines. A header, then keys and games, then a line that ends it.

It holds values rather than Redis's own dump, so it restores onto any engine, version or topology.
Bytes are written as Latin-1 text, which loses none.
"""

import gzip
import zlib
from collections.abc import Iterator
from typing import IO, Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from stoneage.backup.errors import BackupError
from stoneage.history.commit import Entry
from stoneage.history.ids import MAX_PARTITIONS, is_game_id
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame
from stoneage.store.keys import META

FORMAT = 1
MAX_LINE_BYTES = 256 * 2**20

KeyType = Literal["string", "hash", "set", "zset", "list", "stream"]


def as_text(data: bytes) -> str:
    return data.decode("latin-1")


def as_bytes(text: str) -> bytes:
    return text.encode("latin-1")


def _game_id(text: str) -> str:
    if not is_game_id(text):
        raise ValueError("not a game's id")
    return text


class Header(BaseModel):
    kind: Literal["stoneage-backup"] = "stoneage-backup"
    format: int = FORMAT
    id: str
    at: str
    secret: str | None = Field(repr=False)
    # Whether the server made that secret itself, and keeps it in Redis.
    secret_in_redis: bool
    signing_key: str | None = Field(repr=False)


class SavedKey(BaseModel):
    """Each item is what one write takes after the key: a field and its value, say."""

    kind: Literal["key"] = "key"
    partition: int = Field(ge=META, lt=MAX_PARTITIONS)
    name: str
    type: KeyType
    expires_ms: int | None
    items: list[list[str]] = Field(repr=False)


class SavedGame(BaseModel):
    kind: Literal["live", "archived"]
    id: Annotated[str, AfterValidator(_game_id)]
    record: dict[str, str] = Field(repr=False)
    entries: list[tuple[str, str]] = Field(repr=False)

    @classmethod
    def of(cls, kind: Literal["live", "archived"], game: StoredGame) -> Self:
        entries = [(as_text(commit), as_text(private)) for commit, private in game.entries]
        return cls(kind=kind, id=game.id, record=dict(game.record.fields), entries=entries)

    def stored(self) -> StoredGame:
        entries = [Entry(as_bytes(commit), as_bytes(private)) for commit, private in self.entries]
        return StoredGame(self.id, Record(self.record), entries)


class End(BaseModel):
    kind: Literal["end"] = "end"
    partitions: int = Field(ge=1, le=MAX_PARTITIONS)


Line = Header | SavedKey | SavedGame | End
_LINE: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="kind")])


class BackupWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._packed = gzip.GzipFile("", "wb", compresslevel=3, fileobj=file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._packed.close()

    def add(self, line: Line) -> None:
        text = line.model_dump_json().encode() + b"\n"
        if len(text) > MAX_LINE_BYTES:
            raise BackupError(f"a key in Redis is over {MAX_LINE_BYTES >> 20} MiB: {line!r}")
        self._packed.write(text)


def read_header(file: IO[bytes]) -> Header:
    header = next(_lines(file), None)
    if not isinstance(header, Header):
        raise BackupError("this is not a backup made by stoneage backup")
    if header.format > FORMAT:
        raise BackupError(f"this backup has format {header.format}: it needs a newer release")
    return header


def read_lines(file: IO[bytes]) -> Iterator[Line]:
    """Fails, at the latest after the last line, unless the backup is whole."""
    line = None
    for line in _lines(file):
        yield line
    if not isinstance(line, End):
        raise BackupError("the backup is cut short")


def _lines(file: IO[bytes]) -> Iterator[Line]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            while text := packed.readline(MAX_LINE_BYTES):
                yield _LINE.validate_json(text)
    except EOFError:
        raise BackupError("the backup is cut short") from None
    except (gzip.BadGzipFile, zlib.error, ValidationError):
        raise BackupError("this is damaged, or is not a backup made by stoneage backup") from None
