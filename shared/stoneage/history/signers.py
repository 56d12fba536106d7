"""What a game remembers of its players' signatures."""

from typing import NamedTuple

from stoneage.rules.causes import Answer
from stoneage.rules.orders import PlaceOrder
from stoneage.rules.seats import MAX_PLAYERS, SeatNumber
from stoneage.rules.signatures import GivenOrder


class Signers(NamedTuple):
    # Each seat's keys, in the order in which they first appeared.
    keys: tuple[tuple[str, ...], ...] = ((),) * MAX_PLAYERS
    # The seat, batch and position of each signed placement that was played from orders.
    placed: tuple[tuple[SeatNumber, str, int], ...] = ()

    def public_key(self, seat: SeatNumber, key: str | int) -> str | None:
        """None for a number that the seat has no key for."""
        if isinstance(key, str):
            return key
        return self.keys[seat][key] if key < len(self.keys[seat]) else None

    def is_spent(self, seat: SeatNumber, order: GivenOrder) -> bool:
        """Whether it is a placement, and it or a later one of its queue has been played."""
        return isinstance(order.item, PlaceOrder) and any(
            (by, batch) == (seat, order.batch) and position >= order.position
            for by, batch, position in self.placed
        )

    def after(self, answer: Answer) -> "Signers":
        """`answer` is as the log has it, so a key that is spelt out is new."""
        signers, seat, order = self, answer.seat, answer.order
        if answer.signature is not None and isinstance(key := answer.signature.key, str):
            keys = (*self.keys[:seat], (*self.keys[seat], key), *self.keys[seat + 1 :])
            signers = signers._replace(keys=keys)
        if order is not None and isinstance(order.item, PlaceOrder):
            signers = signers._replace(placed=(*self.placed, (seat, order.batch, order.position)))
        return signers
