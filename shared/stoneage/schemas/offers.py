"""The open decision, with all that a client needs to offer it. A list's first is the proposal."""

from typing import Annotated, Literal

from pydantic import Field

from stoneage.rules.goods import Good
from stoneage.rules.moves import TaggedMove
from stoneage.rules.spots import Spot
from stoneage.schemas.base import Schema


class OpenSpot(Schema):
    """A spot that takes from `min` to `max` people."""

    min: int
    max: int
    yields: list[float] | None = None
    """The expected yield for each number of people, from `min` up."""
    with_tools: list[float] | None = None
    projected_shortfall: int | None = None
    """At the hut and the field: the player's `projected_shortfall` after placing here."""


class ClosedSpot(Schema):
    refusal: str
    """The code that placing here would be refused with."""


class Price(Schema):
    """One way to pay, and what it scores."""

    pay: dict[Good, int]
    points: int


class HeldSpot(Schema):
    """A spot where the deciding seat has people."""

    people: int
    expected_yield: float | None = Field(default=None, alias="yield")
    payments: list[Price] | None = None
    may_afford_later: bool | None = None


class ToolOption(Schema):
    tools: list[int]
    one_use: list[int]
    amount: int = Field(alias="yield")


class DieOption(Schema):
    face: int
    item: Literal["wood", "brick", "stone", "gold", "tool", "agriculture"]


class _Decision(Schema):
    id: int
    """Counts decisions, not commits. A move names it."""
    seat: int
    forced: TaggedMove | None
    """The move, when only one is legal."""


class PlaceDecision(_Decision):
    """Answered with `place`."""

    kind: Literal["place"]
    people: int
    spots: dict[Spot, OpenSpot | ClosedSpot]


class ResolveDecision(_Decision):
    """Answered with `resolve`, `buy`, `decline` or `take_resources`."""

    kind: Literal["resolve"]
    spots: dict[Spot, HeldSpot]
    takes: list[dict[Good, int]]


class ToolsDecision(_Decision):
    """Answered with `use_tools`."""

    kind: Literal["tools"]
    good: Good
    dice: list[int]
    options: list[ToolOption]


class PickDieDecision(_Decision):
    """Answered with `pick_die`."""

    kind: Literal["pick_die"]
    dice: list[int]
    options: list[DieOption]


class FeedDecision(_Decision):
    """Answered with `feed`, `starve` or `take_resources`."""

    kind: Literal["feed"]
    short: int
    penalty: int
    """The points that starving would cost."""
    may_starve: bool = True
    """False where a house rule makes this tribe pay."""
    payments: list[Price]
    takes: list[dict[Good, int]]


Decision = Annotated[
    PlaceDecision | ResolveDecision | ToolsDecision | PickDieDecision | FeedDecision,
    Field(discriminator="kind"),
]
