"""Standing orders as the API spells them, to and from the list that is stored."""

from collections.abc import Sequence

from pydantic import Field, StrictBool, StrictStr

from stoneage.gateway.protocol.bodies import Body
from stoneage.rules.moves import Place
from stoneage.rules.orders import (
    MAX_QUEUED_PLACEMENTS,
    DiceOrder,
    Faces,
    FeedOrder,
    GatherOrder,
    Order,
    PlaceOrder,
)
from stoneage.schemas.orders import Orders


class NewOrders(Body):
    """They replace all of a seat's orders, so `{}` withdraws them."""

    gather: StrictBool = False
    feed: StrictBool = False
    dice: Faces = Field(default=(), description="The faces of item dice, the most wanted first.")
    place: list[Place] = Field(default_factory=list, max_length=MAX_QUEUED_PLACEMENTS)
    version: StrictStr | None = Field(
        default=None,
        max_length=64,
        description="Replaces only the orders of this version, and makes a repeat harmless.",
    )

    def listed(self) -> list[Order]:
        return [
            *([GatherOrder()] if self.gather else []),
            *([FeedOrder()] if self.feed else []),
            *([DiceOrder(faces=self.dice)] if self.dice else []),
            *[PlaceOrder(move=move) for move in self.place],
        ]


def shown(orders: Sequence[Order], version: str) -> Orders:
    return Orders(
        gather=any(isinstance(order, GatherOrder) for order in orders),
        feed=any(isinstance(order, FeedOrder) for order in orders),
        dice=[face for order in orders if isinstance(order, DiceOrder) for face in order.faces],
        place=[order.move for order in orders if isinstance(order, PlaceOrder)],
        version=version,
    )
