"""The moves of the game. Each has one spelling once parsed, so equal moves compare equal."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from stoneage.rules.events import Value
from stoneage.rules.goods import GOODS, Good
from stoneage.rules.spots import Spot

# The limit is far above any legal number, so that a wrong number gets the rules' own refusal.
Count = Annotated[int, Field(strict=True, ge=0, le=999)]


def _without_zeros(amounts: dict[Good, int]) -> dict[Good, int]:
    return {good: amounts[good] for good in GOODS if amounts.get(good)}


def _highest_first(values: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(values, reverse=True))


Payment = Annotated[dict[Good, Count], AfterValidator(_without_zeros)]
ToolValues = Annotated[tuple[Count, ...], Field(max_length=12), AfterValidator(_highest_first)]


class Place(Value):
    """Put people on one spot."""

    type: Literal["place"] = "place"
    spot: Spot
    people: Count


class Resolve(Value):
    """Take people back from the village or a gathering spot, and gain what it gives."""

    type: Literal["resolve"] = "resolve"
    spot: Spot


class UseTools(Value):
    """Add tools, named by value, to the roll; none is allowed."""

    type: Literal["use_tools"] = "use_tools"
    tools: ToolValues = ()
    one_use: ToolValues = ()


class Buy(Value):
    """Pay for the card or building at a spot."""

    type: Literal["buy"] = "buy"
    spot: Spot
    pay: Payment = Field(default_factory=dict)


class Decline(Value):
    """Take the person back from a card or building without buying it."""

    type: Literal["decline"] = "decline"
    spot: Spot


class PickDie(Value):
    """Take one of the item dice."""

    type: Literal["pick_die"] = "pick_die"
    face: Count


class TakeResources(Value):
    """Cash the choice card for two resources."""

    type: Literal["take_resources"] = "take_resources"
    take: Payment = Field(default_factory=dict)


class Feed(Value):
    """Make up missing food with resources, one for one."""

    type: Literal["feed"] = "feed"
    pay: Payment = Field(default_factory=dict)


class Starve(Value):
    """Lose points rather than pay."""

    type: Literal["starve"] = "starve"


Move = Place | Resolve | UseTools | Buy | Decline | PickDie | TakeResources | Feed | Starve
TaggedMove = Annotated[Move, Field(discriminator="type")]


@cache
def _adapter() -> TypeAdapter[Move]:
    return TypeAdapter(TaggedMove)


def parse_move(data: Any) -> Move:
    """The move that JSON data spells; raises pydantic's ValidationError if it is malformed."""
    return _adapter().validate_python(data)
