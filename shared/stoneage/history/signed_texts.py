"""The bytes that a player signs, and whether a key has signed them.

The first line says what is signed, so that no signature can pass for one of another kind.
"""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.history.commit import canonical
from stoneage.rules.moves import Move
from stoneage.rules.orders import Order, PlaceOrder
from stoneage.rules.signatures import GivenOrder

_PRIME = 2**255 - 19
_ORDER_8 = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
# The y of each point of small order. Anyone can sign for such a key, and libraries differ on it.
_WEAK_KEYS = frozenset((0, 1, _PRIME - 1, _ORDER_8, _PRIME - _ORDER_8))


class Standpoint(NamedTuple):
    """Where a player signs from: their seat of a game, and a commit that they have seen."""

    game: str
    seat: int
    seq: int
    hash: str


def move_text(where: Standpoint, decision: int, move: Move) -> bytes:
    return _text("stoneage/move/1", *where, decision) + canonical(move)


def order_text(where: Standpoint, order: GivenOrder) -> bytes:
    return _text("stoneage/order/1", *where) + canonical(order)


def as_given(batch: str, orders: Sequence[Order]) -> list[GivenOrder]:
    """Orders that are given together, each as it is signed."""
    given, placements = [], 0
    for order in orders:
        queued = isinstance(order, PlaceOrder)
        given.append(GivenOrder(batch=batch, position=placements if queued else 0, item=order))
        placements += queued
    return given


def is_signed(text: bytes, key: str, value: str) -> bool:
    # Most commands never meet a signature, and start sooner without the library.
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    raw = bytes.fromhex(key)
    if int.from_bytes(raw, "little") % 2**255 % _PRIME in _WEAK_KEYS:
        return False
    try:
        Ed25519PublicKey.from_public_bytes(raw).verify(bytes.fromhex(value), text)
    except InvalidSignature:
        return False
    return True


def _text(*lines: str | int) -> bytes:
    return "".join([f"{line}\n" for line in lines]).encode()
