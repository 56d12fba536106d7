"""Ended games, one gzipped file each, in a folder or wherever fsspec reaches.

A file is the game's export, abridged, and one last line with what only the server needs, so
`stoneage verify` reads it as it is. These calls block: run them in a thread.
"""

import gzip
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from stoneage.history.abridging import abridged, unabridged
from stoneage.history.commit import Entry
from stoneage.history.formats import ARCHIVE_FORMAT, FORMAT
from stoneage.history.ids import GameId, is_game_id
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame, export

SUFFIX = ".jsonl.gz"
# Ends the name of a temporary file, which is renamed once it is whole and on disk.
DRAFT = ".draft"
# The file that holds the id of the deployment. No release takes it for a game or an export.
MARK = "deployment-id"


class ArchiveError(Exception):
    """The archive could not be read or written. A game that is merely absent is no error."""


class DamagedError(ArchiveError):
    """A game's file was read, and is not whole. Trying again will not help."""


class NewerArchiveError(ArchiveError):
    """A game's file was written by a later release. It is not damaged, and must be left alone."""


def pack(game: StoredGame) -> bytes:
    private = {
        str(seq): entry.private.decode()
        for seq, entry in enumerate(game.entries, 1)
        if entry.private
    }
    stored = {"format": ARCHIVE_FORMAT, "record": game.record.fields, "private": private}
    short = [Entry(line) for line in abridged([entry.commit for entry in game.entries])]
    text = (
        export(game._replace(entries=short), refs=True) + orjson.dumps({"stored": stored}) + b"\n"
    )
    return gzip.compress(text, compresslevel=6, mtime=0)


def unpack(game: GameId, packed: bytes) -> StoredGame:
    lines = gzip.decompress(packed).splitlines()
    _check_formats(game, lines)
    stored = orjson.loads(lines[-1])["stored"]
    record, private = Record(stored["record"]), stored["private"]
    entries = [
        Entry(line, private.get(str(seq), "").encode())
        for seq, line in enumerate(unabridged(lines[: record.seq]), 1)
    ]
    return StoredGame(game, record, entries)


def _check_formats(game: GameId, lines: list[bytes]) -> None:
    """Looks only at the format numbers, since a later release may have changed all else."""
    for line in (*lines[-1:], *lines[:1]):
        with suppress(orjson.JSONDecodeError):
            match orjson.loads(line):
                case {"stored": {"format": int(number)}} if number > ARCHIVE_FORMAT:
                    newer = f"archive format {number}"
                case {"format": int(number)} if number > FORMAT:
                    newer = f"format {number}"
                case _:
                    continue
            raise NewerArchiveError(f"{game} uses {newer}: this needs a newer stoneage")


class Archive:
    def __init__(self, location: str) -> None:
        self._location = location
        # Where it is, without any user and password. A password may hold a slash.
        self.name = re.sub(r"(?<=://)([^/:]*:(?!\d+/).*|[^/]*)@", "", location)
        # Once set, an archive without this id is taken to be away, as when a volume is unmounted.
        # It is then not written to, and no game is reported absent from it.
        self.expected_id: str | None = None

    def read_id(self) -> str | None:
        try:
            text: bytes = self._files.cat_file(f"{self._root}/{MARK}")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except Exception as error:
            raise ArchiveError(f"cannot read the archive at {self.name}: {error!r}") from error
        return text.decode("utf-8-sig", errors="replace").strip() or None

    def write_id(self, deployment: str) -> None:
        try:
            self._put(f"{self._root}/{MARK}", f"{deployment}\n".encode())
        except Exception as error:
            raise ArchiveError(f"cannot write to the archive at {self.name}: {error!r}") from error

    def read(self, game: GameId) -> StoredGame | None:
        try:
            packed = self._files.cat_file(self._path(game))
        except (FileNotFoundError, NotADirectoryError):
            self._require_id()
            return None
        except Exception as error:
            raise ArchiveError(f"cannot read {game} from the archive: {error!r}") from error
        try:
            return unpack(game, packed)
        except ArchiveError:
            raise
        except Exception as error:
            raise DamagedError(f"{game} is damaged in the archive: {error!r}") from error

    def write(self, game: StoredGame) -> None:
        """Returns only when the copy is durable, and has been read back whole."""
        self._require_id()
        try:
            self._put(self._path(game.id), pack(game))
        except Exception as error:
            raise ArchiveError(f"cannot write {game.id} to the archive: {error!r}") from error
        if self.read(game.id) != game._replace(entries=list(game.entries)):
            raise ArchiveError(f"the archive's copy of {game.id} differs from the game")

    def games(self) -> Iterator[GameId]:
        try:
            # fsspec's `walk` would silently skip a folder that it cannot list.
            for folder in self._listed(self._root):
                # Not a game's folder. Only root may list a volume's `lost+found`.
                if len(folder.rstrip("/").rpartition("/")[2]) != 2:
                    continue
                names = (path.rpartition("/")[2] for path in self._listed(folder))
                ids = (name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX))
                yield from filter(is_game_id, ids)
        except Exception as error:
            raise ArchiveError(f"cannot list the archive: {error!r}") from error

    def discard_drafts(self, game: GameId) -> None:
        """Removes a game's temporary files, which a writer that was killed may have left."""
        try:
            if "local" in self._files.protocol:
                for draft in Path(self._path(game)).parent.glob(f"{game}*{DRAFT}"):
                    draft.unlink(missing_ok=True)
        except OSError as error:
            raise ArchiveError(f"cannot remove a draft of {game}: {error!r}") from error

    def _require_id(self) -> None:
        if self.expected_id is not None and self.read_id() != self.expected_id:
            raise ArchiveError(
                f"the archive at {self.name} is gone, or is not this deployment's: "
                "bring it back, or correct STONEAGE_ARCHIVE"
            )

    def _put(self, path: str, data: bytes) -> None:
        if "local" in self._files.protocol:
            _write_durably(Path(path), data)
        else:
            self._files.pipe_file(path, data)

    def _listed(self, folder: str) -> list[str]:
        try:
            return [path for path in self._files.ls(folder, detail=False) if path != folder]
        except (FileNotFoundError, NotADirectoryError):
            return []

    def _path(self, game: GameId) -> str:
        return f"{self._root}/{game[-2:]}/{game}{SUFFIX}"

    @cached_property
    def opened(self) -> tuple[Any, str]:
        """fsspec's file system, and the archive's path in it."""
        from fsspec.core import url_to_fs  # Slow to import, and not needed to start.

        files, root = url_to_fs(self._location, use_listings_cache=False)
        return files, root.rstrip("/")

    @property
    def _files(self) -> Any:
        return self.opened[0]

    @property
    def _root(self) -> str:
        return self.opened[1]


def _write_durably(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=DRAFT)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    for folder in path.parents[:2]:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
