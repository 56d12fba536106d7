"""How a commit is kept in Redis. Stored logs depend on it, so these values never change."""

import hashlib

import pytest
import zstandard

from stoneage.history.commit import Entry
from stoneage.store.events.packing import DamagedEntryError, entry_of, stream_fields
from stoneage.store.events.packing_dictionary import DICTIONARY
from tests.support import samples

COMMIT = (
    b'{"at":"2026-01-01T12:00:00.000Z","cause":{"by":"player","decision":1,"move":{"people":1,"s'
    b'pot":"hunt","type":"place"},"seat":0},"events":[{"people":1,"seat":0,"spot":"hunt","type":'
    b'"PeoplePlaced"},{"decision":2,"kind":"place","seat":1,"type":"DecisionOpened"}],"format":2'
    b',"game":"0-aaaaaaaaaaaaaaaaaaaaaaaa","prev":"43515d7e81bd933fb39da1c6e303ee41d3e8a34c73635'
    b'b43d559689376e153ec","seq":3,"service":"placement","hash":"fc3ef2d8a382a4113b2012bf2c6b763'
    b'd9b3c7ca82b0a0c3a6acceda6e5ec36a0"}'
)
STUB = b'{"hash":"fc3ef2d8a382a4113b2012bf2c6b763d9b3c7ca82b0a0c3a6acceda6e5ec36a0"}'
PACKED = bytes.fromhex(
    "28b52ffd649b00250300a2040d0fb0351db2ad86f42664ef9d0c32cc349f5eac89c930527593a96d71e832fa91"
    "dac3b5c37264133c39c35171c59a0a811008d00211005005f0dc675e0b365ccd82488cb6bea20d4309128076d0"
    "f0d2ea4c9ac8d1b43c98106e17101132336dcb0ab0eb231e"
)


def test_the_dictionary_never_changes():
    digest = "0a02d85ccd6faa96bdcc9ae449c392a6cd5fd0814885428719dfa502d69aa52c"
    assert hashlib.sha256(DICTIONARY).hexdigest() == digest


@pytest.mark.parametrize("name", [b"packed", b"private"], ids=["ours", "restored by 0.1.0"])
def test_a_stored_entry_gives_its_commit(name):
    assert entry_of([b"commit", STUB, name, PACKED]) == Entry(COMMIT)


def test_a_commit_is_stored_as_its_hash_and_a_frame_of_all_before_it():
    """Another version of Zstandard may write another frame, which any version reads."""
    *named, frame = stream_fields(Entry(COMMIT), 2)
    assert named == [b"commit", STUB, b"packed"]
    reader = zstandard.ZstdDecompressor(zstandard.ZstdCompressionDict(DICTIONARY))
    assert reader.decompress(frame) == COMMIT[: COMMIT.index(b'"hash"')]


def test_format_1_secrets_and_what_is_no_commit_stay_plain():
    assert stream_fields(Entry(COMMIT), 1) == (b"commit", COMMIT)
    assert stream_fields(Entry(COMMIT, b"{}"), 2) == (b"commit", COMMIT, b"private", b"{}")
    for torn in (b"", COMMIT[:-1], COMMIT[-74:]):
        assert stream_fields(Entry(torn), 2) == (b"commit", torn)
        assert entry_of([b"commit", torn]) == Entry(torn)


def test_a_whole_game_comes_back_byte_for_byte_from_half_the_size():
    entries = samples.plain().entries
    stored = [stream_fields(entry, 2) for entry in entries]
    assert list(map(entry_of, stored)) == entries
    size = sum(len(value) for fields in stored for value in fields[1::2])
    assert size < sum(len(entry.commit) for entry in entries) / 2


def test_no_flipped_bit_of_a_frame_gives_another_commit():
    refused = 0
    for bit in range(len(PACKED) * 8):
        flipped = (int.from_bytes(PACKED) ^ 1 << bit).to_bytes(len(PACKED))
        try:
            assert entry_of([b"commit", STUB, b"packed", flipped]) == Entry(COMMIT)
        except DamagedEntryError:
            refused += 1
    assert refused > len(PACKED) * 7


@pytest.mark.parametrize(
    "fields",
    [
        [b"commit", STUB],
        [b"commit", STUB, b"packed", PACKED[:-1]],
        [b"commit", STUB[:-1], b"packed", PACKED],
        [b"commit", STUB, b"packed", PACKED, b"more", b""],
    ],
)
def test_an_entry_with_too_little_or_too_much_is_damaged(fields):
    with pytest.raises(DamagedEntryError):
        entry_of(fields)
