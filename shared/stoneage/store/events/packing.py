"""How a commit is kept in its log's stream. Logs are most of what Redis holds.

An entry has the field `commit`, and perhaps a second one:

- Plain: `commit` is the commit's JSON, and `private` has its secrets, if any. Every commit of
  format 1 is kept so, as is any commit with secrets, which the first of a game always has.
- Packed: `commit` is only `{"hash":"…"}`, for the Redis Functions to check. `packed` is the JSON
  ahead of the hash, as a Zstandard frame with a checksum, compressed against `DICTIONARY`.

Release 0.1.0 cannot read a packed entry, but its backups copy both values unchanged. They come
back under the names of a plain entry, so the two forms are told apart by their first value.
"""

import threading
from collections.abc import Sequence

import zstandard

from stoneage.history.commit import Entry
from stoneage.store.events.packing_dictionary import DICTIONARY

FIRST_PACKED_FORMAT = 2

_HASH_KEY = b'"hash":"'
_STUB_START = b"{" + _HASH_KEY
_STUB_BYTES = len(_STUB_START) + 64 + len(b'"}')
# A commit ends as its stub does, without the opening brace.
_ENDING_BYTES = _STUB_BYTES - 1


class DamagedEntryError(ValueError):
    """An entry of a log in Redis is not as it was written."""


class _Zstandard(threading.local):
    """Setting these up costs far more than a commit does, and threads cannot share them."""

    def __init__(self) -> None:
        dictionary = zstandard.ZstdCompressionDict(DICTIONARY, zstandard.DICT_TYPE_RAWCONTENT)
        dictionary.precompute_compress(level=3)
        self.compressor = zstandard.ZstdCompressor(dict_data=dictionary, write_checksum=True)
        self.decompressor = zstandard.ZstdDecompressor(dictionary)


_zstandard = _Zstandard()


def stream_fields(entry: Entry, format_: int) -> tuple[bytes, ...]:
    """The names and values to XADD, for an entry of a game in this format."""
    commit, private = entry
    if private:
        return b"commit", commit, b"private", private
    start, ending = commit[:-_ENDING_BYTES], commit[-_ENDING_BYTES:]
    # A commit that does not end in its hash comes from a damaged log in a backup.
    if format_ < FIRST_PACKED_FORMAT or not start or not ending.startswith(_HASH_KEY):
        return b"commit", commit
    return b"commit", b"{" + ending, b"packed", _zstandard.compressor.compress(start)


def entry_of(fields: Sequence[bytes]) -> Entry:
    """The very bytes that `stream_fields` was given."""
    if len(fields) > 4:
        raise DamagedEntryError("it has too many fields")
    first, second = fields[1], fields[3] if len(fields) == 4 else b""
    if len(first) != _STUB_BYTES or not first.startswith(_STUB_START):
        if second.startswith(zstandard.FRAME_HEADER):
            raise DamagedEntryError("its hash is malformed")
        return Entry(first, second)
    try:
        return Entry(_zstandard.decompressor.decompress(second) + first[1:])
    # A damaged frame may claim any size.
    except (zstandard.ZstdError, MemoryError, OverflowError) as error:
        raise DamagedEntryError(f"it cannot be unpacked ({error})") from None
