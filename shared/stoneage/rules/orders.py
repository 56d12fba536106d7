"""Standing orders: what a player tells the server to play for them. `obeying` has their rules."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from stoneage.rules.moves import Place
from stoneage.rules.value import Value

MAX_QUEUED_PLACEMENTS = 40


def _each_once(faces: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(faces)) < len(faces):
        raise ValueError("a face is named once at most")
    return faces


Faces = Annotated[
    tuple[Annotated[int, Field(strict=True, ge=1, le=6)], ...],
    Field(max_length=6, json_schema_extra={"uniqueItems": True}),
    AfterValidator(_each_once),
]


class GatherOrder(Value):
    """Take my people back wherever that costs nothing, and stop for what I can afford."""

    since_format = 2
    type: Literal["gather"] = "gather"


class FeedOrder(Value):
    """Make up missing food with my cheapest resources."""

    since_format = 2
    type: Literal["feed"] = "feed"


class DiceOrder(Value):
    """Of the item dice, take the first of these faces that is there."""

    since_format = 2
    type: Literal["dice"] = "dice"
    faces: Faces


class PlaceOrder(Value):
    """Make this placement, once, if it is legal when its turn comes."""

    since_format = 2
    type: Literal["place"] = "place"
    move: Place


Order = GatherOrder | FeedOrder | DiceOrder | PlaceOrder
TaggedOrder = Annotated[Order, Field(discriminator="type")]


def listed(gather: bool, feed: bool, dice: Sequence[int], place: Sequence[Place]) -> list[Order]:
    """Orders as the API spells them, in the order in which they are kept and signed."""
    return [
        *([GatherOrder()] if gather else []),
        *([FeedOrder()] if feed else []),
        *([DiceOrder(faces=tuple(dice))] if dice else []),
        *[PlaceOrder(move=move) for move in place],
    ]
