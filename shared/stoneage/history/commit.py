"""The stored format: a commit, its hash, and the secrets that are stored next to it."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from stoneage.history.formats import serialise
from stoneage.history.ids import GameId, Seq
from stoneage.rules.causes import TaggedCause
from stoneage.rules.events import TaggedEvent, Value
from stoneage.rules.holder import Holder


class Commit(Value):
    """What one service appended to a game's log at once."""

    format: int
    game: GameId
    seq: Seq
    at: str
    service: Holder
    cause: TaggedCause | None
    events: tuple[TaggedEvent, ...]
    prev: str | None
    hash: str


class Private(Value):
    """What a commit keeps from the players. It is not hashed and never leaves the log."""

    seed: str | None = None
    nonce: str | None = None
    card: str | None = None

    def __repr_args__(self) -> list[tuple[str, Any]]:
        return []


class Entry(NamedTuple):
    """One entry of a game's log, as stored: JSON for anyone, and JSON for the server alone."""

    commit: bytes
    private: bytes = b""


def canonical(data: Any) -> bytes:
    """The one spelling of data in JSON, which hashes are taken of."""
    return serialise(data)[0]


def hash_of(fields: Mapping[str, Any]) -> str:
    """The hash of a commit's fields, `hash` itself left out."""
    if "hash" in fields:
        fields = {name: value for name, value in fields.items() if name != "hash"}
    return hashlib.sha256(canonical(fields)).hexdigest()


def seal(text: bytes) -> tuple[str, bytes]:
    """From the canonical JSON of a commit's other fields: its hash, and the whole commit.

    The hash comes last, where release 0.1.0 looks for it.
    """
    digest = hashlib.sha256(text).hexdigest()
    return digest, b'%b,"hash":"%b"}' % (text.removesuffix(b"}"), digest.encode())


def hash_in(commit: bytes) -> str:
    """The hash that a stored commit gives as its own."""
    return str(orjson.loads(commit)["hash"])
