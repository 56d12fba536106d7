"""A seat's standing orders, as its player reads them."""

from stoneage.rules.moves import Place
from stoneage.schemas.base import Schema


class Orders(Schema):
    """The standing orders that are in force."""

    gather: bool
    feed: bool
    dice: list[int]
    """The faces of item dice, the most wanted first."""
    place: list[Place]
    """The placements that are still queued."""
    version: str
    """It changes when the orders are replaced, and when a placement leaves the queue."""
