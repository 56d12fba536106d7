"""Trying what the services will ask of the archive, before a game depends on it. This blocks."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from stoneage.archive.files import DRAFT, SUFFIX, Archive, ArchiveError

# For each request to a remote archive. Its library would go on retrying for a minute.
ANSWER_SECONDS = 10
# Always the same name, so that where deleting is not allowed, no more than one is left behind.
TRIAL_FILE = "write-check"

# To "miss" is to ask for a game that is not there.
Step = Literal["open", "list", "miss", "read", "write"]

_LASTING_ERRORS = (PermissionError, FileNotFoundError, NotADirectoryError, ImportError, ValueError)
# botocore's, by name, since it is only installed for S3.
_LASTING_S3_ERRORS = ("NoCredentialsError", "PartialCredentialsError", "ProfileNotFound")


class AccessError(ArchiveError):
    def __init__(self, step: Step, cause: Exception) -> None:
        said = cause.strerror if isinstance(cause, OSError) and cause.strerror else str(cause)
        super().__init__(" ".join(said.split()).rstrip(".")[:200] or "no answer")
        self.step = step
        self.cause = cause

    @property
    def lasting(self) -> bool:
        """Whether it is a matter of settings or permissions, and not an outage or a full disk."""
        return (
            isinstance(self.cause, _LASTING_ERRORS)
            or type(self.cause).__name__ in _LASTING_S3_ERRORS
            or getattr(self.cause, "errno", None) == errno.EROFS
        )


def try_access(archive: Archive, *, write: bool) -> None:
    """Raises AccessError at the first step that fails. No game's file is changed."""
    with _step("open"):
        files, root = archive.opened
    if "local" in files.protocol:
        _try_folder(Path(root or "/"), write)
    else:
        _try_remote(files, root, write)


def _try_folder(root: Path, write: bool) -> None:
    folders: list[Path] = []
    with _step("list"), suppress(FileNotFoundError):
        # A game's folder has the last two characters of its id as its name.
        folders = [each for each in root.iterdir() if len(each.name) == 2 and each.is_dir()]
    with _step("read"):
        for folder in folders:
            _require(folder, os.R_OK | os.X_OK)
        for game in [game for folder in folders[:1] for game in folder.glob(f"*{SUFFIX}")][:1]:
            _require(game, os.R_OK)
    if write:
        with _step("write"):
            nearest = next(each for each in (root, *root.parents) if each.exists())
            tempfile.TemporaryFile(dir=nearest, suffix=DRAFT).close()
            for folder in folders:
                _require(folder, os.W_OK)


def _require(path: Path, mode: int) -> None:
    if not os.access(path, mode, effective_ids=True):
        raise PermissionError(f"no permission for {path}")


def _try_remote(files: Any, root: str, write: bool) -> None:
    patience = {"timeout": ANSWER_SECONDS} if files.async_impl else {}
    listed: list[str] = []
    with _step("list"), _absence_allowed():
        listed = files.ls(root, detail=False, **patience)
    # Without the right to list, S3 answers 403 for a missing key, and no game could be unknown.
    with _step("miss"), _absence_allowed():
        files.cat_file(f"{root}/00/absent{SUFFIX}", **patience)
    with _step("read"), _absence_allowed():
        for folder in [each for each in listed if len(each.rpartition("/")[2]) == 2][:1]:
            for game in files.ls(folder, detail=False, **patience)[:1]:
                files.cat_file(game, **patience)
    if write:
        trial = f"{root}/{TRIAL_FILE}"
        with _step("write"):
            files.pipe_file(trial, b"stoneage may write here\n", **patience)
        # Another copy that is starting may have deleted it already.
        with _step("read"), _absence_allowed():
            files.cat_file(trial, **patience)
        with suppress(Exception):
            files.rm_file(trial, **patience)


@contextmanager
def _step(step: Step) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise AccessError(step, error) from error


@contextmanager
def _absence_allowed() -> Iterator[None]:
    """An archive is empty until the first game ends. Its bucket has to exist, though."""
    try:
        yield
    except FileNotFoundError as error:
        if "NoSuchBucket" in str(error.__cause__):
            raise
