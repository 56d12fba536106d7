"""The keys with which the client signs moves and orders."""

import hmac
import secrets
from collections.abc import Sequence
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from stoneage.history.signed_texts import Standpoint, as_given, move_text, order_text
from stoneage.rules.moves import Move
from stoneage.rules.orders import Order
from stoneage.rules.signatures import BATCH_BYTES

MIN_SECRET_BYTES = 32


class SeatKey:
    """A device's key for one seat of one game. With one key, exports would link its games."""

    def __init__(self, device_secret: bytes, game: str, seat: int) -> None:
        derived = hmac.digest(device_secret, f"seat key\n{game}\n{seat}".encode(), "sha256")
        self._private = Ed25519PrivateKey.from_private_bytes(derived)
        self._game = game
        self._seat = seat
        self.public = self._private.public_key().public_bytes_raw().hex()

    def sign_move(self, seq: int, digest: str, decision: int, move: Move) -> dict[str, Any]:
        text = move_text(Standpoint(self._game, self._seat, seq, digest), decision, move)
        return {"key": self.public, "seen": seq, "value": self._private.sign(text).hex()}

    def sign_orders(self, seq: int, digest: str, orders: Sequence[Order]) -> dict[str, Any]:
        where = Standpoint(self._game, self._seat, seq, digest)
        batch = secrets.token_hex(BATCH_BYTES)
        texts = [order_text(where, each) for each in as_given(batch, orders)]
        values = [self._private.sign(text).hex() for text in texts]
        return {"key": self.public, "seen": seq, "batch": batch, "values": values}
