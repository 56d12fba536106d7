"""Whether these services may do in the archive all that they need to."""

import asyncio
import os
from collections.abc import Sequence

from stoneage.archive.access import AccessError, Step, try_access
from stoneage.archive.files import Archive
from stoneage.catalog import CATALOG
from stoneage.preflight.findings import Finding

_PROBLEMS: dict[Step, str] = {
    "open": "cannot be opened",
    "list": "cannot be listed",
    "miss": "does not say that an unknown game is missing",
    "read": "cannot be read",
    "write": "cannot be written",
}
_S3_PERMISSIONS: dict[Step, str] = {
    "list": "s3:ListBucket on the bucket",
    "miss": "s3:ListBucket on the whole bucket, and s3:GetObject",
    "read": "s3:GetObject",
    "write": "s3:PutObject",
}


async def check_archive_access(archive: Archive, services: Sequence[str]) -> list[Finding]:
    """An outage is only a warning, since running games do not need the archive."""
    uses = {entry.archive for entry in CATALOG if entry.name in services and entry.archive}
    if not uses:
        return []
    try:
        await asyncio.to_thread(try_access, archive, write="write" in uses)
    except AccessError as error:
        problem = f"the archive at {archive.name} {_PROBLEMS[error.step]} ({error})"
        remedy = _remedy(archive, error)
        return [Finding("error" if error.lasting else "warning", "archive", problem, remedy)]
    allowed = "read and written" if "write" in uses else "read"
    return [Finding("ok", "archive", f"the archive at {archive.name} can be {allowed}")]


def _remedy(archive: Archive, error: AccessError) -> str:
    is_s3 = archive.name.startswith(("s3://", "s3a://"))
    if not error.lasting:
        return "ended games stay in Redis until it works; check STONEAGE_ARCHIVE"
    if isinstance(error.cause, ImportError) and is_s3:
        return "install stoneage with its s3 extra"
    if error.step == "open" or isinstance(error.cause, NotADirectoryError):
        return "set STONEAGE_ARCHIVE to a folder, or to s3://BUCKET/PREFIX"
    if isinstance(error.cause, FileNotFoundError):
        return "create it, or correct STONEAGE_ARCHIVE"
    if is_s3:
        return f"check the AWS_* variables, and allow {_S3_PERMISSIONS[error.step]}"
    if "://" in archive.name and not archive.name.startswith("file://"):
        return "check the login and its rights, or correct STONEAGE_ARCHIVE"
    return (
        f"give it and all in it to this user, with `chown -R {os.geteuid()}`, "
        "or correct STONEAGE_ARCHIVE"
    )
