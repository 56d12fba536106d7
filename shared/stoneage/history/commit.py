"""The stored format: a commit, its hash, and the private field that may lie beside it."""

import hashlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import orjson

from stoneage.rules.causes import TaggedCause
from stoneage.rules.engine import Holder
from stoneage.rules.events import TaggedEvent, Value

FORMAT: Literal[1] = 1


class Commit(Value):
    """What one service appended to a game's log at once."""

    format: Literal[1]
    game: str
    seq: int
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
    """RFC 8785 for what a commit holds: ASCII keys, no fractions, and integers below 2**53."""
    return orjson.dumps(data, default=vars, option=orjson.OPT_SORT_KEYS)


def hash_of(fields: Mapping[str, Any]) -> str:
    """The hash of a commit's fields, `hash` itself left out."""
    if "hash" in fields:
        fields = {name: value for name, value in fields.items() if name != "hash"}
    return hashlib.sha256(canonical(fields)).hexdigest()


def seal(fields: Mapping[str, Any]) -> tuple[str, bytes]:
    """A new commit's hash, and its JSON with that hash as the last key. Serialises only once."""
    return sealed(canonical(fields))


def sealed(body: bytes) -> tuple[str, bytes]:
    digest = hashlib.sha256(body).hexdigest()
    return digest, b'%b,"hash":"%b"}' % (body[:-1], digest.encode())


def hash_in(commit: bytes) -> str:
    """A stored commit ends with its hash, which can be had without parsing."""
    return commit[-66:-2].decode(errors="replace")


def prev_in(commit: bytes) -> bytes:
    """The hash that a stored commit follows, without parsing; empty for the first."""
    _, found, rest = commit.rpartition(b'"prev":"')
    return rest[:64] if found else b""
