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
    listed,
)
from stoneage.rules.signatures import Batch, Count, PublicKey, SignatureValue
from stoneage.schemas.orders import Orders


class OrdersSignature(Body):
    """Each order is signed by itself, so that those that are never played stay secret."""

    key: PublicKey
    seen: Count
    batch: Batch
    values: list[SignatureValue] = Field(
        max_length=MAX_QUEUED_PLACEMENTS + 3,
        description="For `gather`, `feed` and `dice`, where given, and then for each placement.",
    )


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
    signature: OrdersSignature | None = None

    def listed(self) -> list[Order]:
        return listed(self.gather, self.feed, self.dice, self.place)


def shown(orders: Sequence[Order], version: str) -> Orders:
    return Orders(
        gather=any(isinstance(order, GatherOrder) for order in orders),
        feed=any(isinstance(order, FeedOrder) for order in orders),
        dice=[face for order in orders if isinstance(order, DiceOrder) for face in order.faces],
        place=[order.move for order in orders if isinstance(order, PlaceOrder)],
        version=version,
    )
