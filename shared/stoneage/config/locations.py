"""Reading folders and the archive's place as people type them. A refusal is a ValueError."""

import os
import re
from pathlib import Path

from stoneage.config.values import unquoted
from stoneage.files.wording import quoted

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.:-]*://")


def folder(typed: object) -> Path:
    """Does what a shell would have done about quotes, `~` and `$HOME`."""
    if _holds_files(str(typed)):
        return Path(str(typed))
    text = os.path.expandvars(unquoted(str(typed)))
    if _SCHEME.match(text):
        raise ValueError("give a folder, not a URL")
    if text.startswith(("$", '"', "'")) or text.endswith('"'):
        cause = "its variable is not set" if text[0] == "$" else "its quote is not closed"
        raise ValueError(f"{quoted(text)} is no folder: {cause}")
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"there is no home folder {quoted(text.partition('/')[0])}") from None


def archive(typed: object) -> str:
    """A folder, or a URL for fsspec."""
    text = unquoted(str(typed))
    if scheme := _SCHEME.match(text):
        if not (rest := text[scheme.end() :]).strip("/") and scheme[0].lower() == "s3://":
            raise ValueError("name the bucket, as in s3://BUCKET/PREFIX")
        # S3's library would take a login for the bucket's name, and print it.
        if re.match(r"s3a?://(?!arn:)([^/]*|[^/]*:.*)@", text, re.I):
            raise ValueError(
                "give s3://BUCKET/PREFIX, and the login as AWS_ACCESS_KEY_ID and "
                "AWS_SECRET_ACCESS_KEY"
            )
        return scheme[0].lower() + rest
    if re.match(r"(s3|gs|gcs|az|abfs)(:|//)|arn:", text, re.I) and not _holds_files(str(typed)):
        raise ValueError("give a folder, or a URL with :// such as s3://BUCKET/PREFIX")
    # fsspec reads `file:PATH` as a URL too.
    return text if text.startswith(("file:", "local:")) else str(folder(typed))


def _holds_files(name: str) -> bool:
    """Release 0.1.0 took a name letter by letter, quotes and all, and may have left games there."""
    return not name.startswith("~") and os.path.isdir(name)  # noqa: PTH112 - It never raises.
