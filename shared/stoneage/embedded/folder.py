"""The embedded Redis's files, and the notes beside them on who wrote them and how long they were.

Redis itself starts empty if its manifest is gone, and loads what is left of a shortened file.
"""

import os
from contextlib import suppress
from pathlib import Path

from stoneage.embedded.engine import Engine
from stoneage.embedded.errors import EmbeddedError

# The snapshot of an empty Redis is smaller than this, and its header names the engine within it.
HEADER_BYTES = 256
WAY_OUT = "put back a whole copy of the folder, or move it aside and run `stoneage restore`"


class RedisFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._files = path / "appendonlydir"
        self._manifest = self._files / "appendonly.aof.manifest"
        self._engine = path / "engine"
        self._lengths = path / "lengths"
        self._loss = path / "cut-short"

    def require_whole(self) -> None:
        """Raises unless Redis would load all the data that is here."""
        listed = self._listed()
        if gone := [file for file in listed if not file.exists()]:
            raise EmbeddedError(f"{gone[0]} is missing: {WAY_OUT}")
        if listed:
            return
        beside = [*self._files.glob("appendonly.aof.*"), *self.path.glob("dump.rdb")]
        if data := sorted(file for file in beside if _holds_data(file)):
            raise EmbeddedError(
                f"{self._manifest} is missing or empty, so Redis would start empty "
                f"beside {data[0].name}: {WAY_OUT}"
            )

    def has_files(self) -> bool:
        """A running Redis goes on writing to files that have been deleted, and does not notice."""
        # A rewrite may replace the files between the two reads.
        return any((listed := self._listed()) and all(map(Path.exists, listed)) for _ in range(2))

    def writers(self) -> list[Engine]:
        """The engine that last ran here, then the one that wrote the snapshot, as far as known."""
        if not (listed := self._listed()):
            return []
        snapshots = [Engine.named_in(_start_of(file)) for file in listed if file.suffix == ".rdb"]
        return [engine for engine in (self.engine, *snapshots) if engine]

    @property
    def engine(self) -> Engine | None:
        return Engine.named_in(_text_of(self._engine))

    def note_engine(self, engine: Engine) -> None:
        _write(self._engine, f"{engine}\n")

    def note_lengths(self) -> None:
        """These files only grow, so a shorter one has been cut, even between two commands."""
        with suppress(OSError):
            lines = [f"{file.name} {file.stat().st_size}\n" for file in self._listed()]
            _write(self._lengths, "".join(lines))

    def shortened(self) -> bool:
        noted = dict(line.partition(" ")[::2] for line in _text_of(self._lengths).splitlines())
        return any(
            (length := noted.get(file.name, "")).isdecimal() and file.stat().st_size < int(length)
            for file in self._listed()
        )

    def note_loss(self) -> None:
        """Redis mends the file as it loads it, so only this note still tells of the loss."""
        _write(self._loss, "The append-only file was cut short. See `stoneage status`.\n")

    @property
    def has_lost_data(self) -> bool:
        return self._loss.exists()

    def accept_loss(self) -> None:
        self._loss.unlink(missing_ok=True)

    def _listed(self) -> list[Path]:
        """The files that the manifest tells Redis to load."""
        listed = []
        for line in _text_of(self._manifest).splitlines():
            words = line.split()
            entry = dict(zip(words[::2], words[1::2], strict=False))
            if "file" in entry and entry.get("type") in ("b", "i"):
                listed.append(self._files / entry["file"])
        return listed


def _holds_data(file: Path) -> bool:
    return file.stat().st_size > (HEADER_BYTES if file.suffix == ".rdb" else 0)


def _text_of(file: Path) -> str:
    try:
        return file.read_text("latin-1")
    except FileNotFoundError:
        return ""


def _start_of(file: Path) -> str:
    with suppress(FileNotFoundError), file.open("rb") as opened:
        return opened.read(HEADER_BYTES).decode("latin-1")
    return ""


def _write(file: Path, text: str) -> None:
    """Whole or not at all. A full disk keeps the old note, and must not keep Redis from serving."""
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        try:
            draft.write_text(text)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
