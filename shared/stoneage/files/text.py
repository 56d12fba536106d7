"""From a file, or standard input, to its text: unzipped, decoded, and with plain line ends."""

import gzip
import io
import json
import sys
import zlib
from pathlib import Path

STANDARD_INPUT = "-"
MAX_BYTES = 64 * 2**20

_GZIP = b"\x1f\x8b"
_OTHER_PACKINGS = {
    b"PK\x03\x04": "zip",
    b"BZh": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
}


class UnreadableError(Exception):
    """A file cannot be used, for a cause that its owner can act on."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line


def read_text(path: str) -> str:
    try:
        if path == STANDARD_INPUT:
            if sys.stdin is None:
                raise UnreadableError("it is closed")
            return decode(sys.stdin.buffer.read(MAX_BYTES + 1))
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise UnreadableError((error.strerror or str(error)).lower()) from error


def decode(data: bytes) -> str:
    if data.startswith(_GZIP) and len(data) <= MAX_BYTES:
        data = _unzipped(data)
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"it holds more than the limit of {MAX_BYTES // 2**20} MiB")
    for magic, packing in _OTHER_PACKINGS.items():
        if data.startswith(magic):
            raise UnreadableError(f"it is packed with {packing}: unpack it first, or use gzip")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        name = encoding.upper().removesuffix("-SIG")
        raise UnreadableError(f"this is not {name} text: save the file as UTF-8", line) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unzipped(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return file.read(MAX_BYTES + 1)
    except EOFError as error:
        raise UnreadableError("the gzip data is cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise UnreadableError(f"the gzip data is damaged ({error})") from error
