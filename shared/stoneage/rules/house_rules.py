"""Departures from the rulebook that a game's creator may choose.

The API, the page's form, scenarios and `simulate` all take their list of rules from this model.
"""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from stoneage.rules.seats import MAX_PLAYERS, MIN_PLAYERS, SeatNumber
from stoneage.rules.value import Value, added_in

RULEBOOK_STARVATION_POINTS = -10

# What sort of value a rule takes, which tells a form what to ask for.
Kind = Literal["flag", "number", "number_per_seat", "seat"]
KIND = "x-kind"

Penalty = Annotated[StrictInt, Field(ge=1, le=20)]
Handicap = Annotated[StrictInt, Field(ge=-100, le=100)]
Handicaps = Annotated[
    tuple[Handicap, ...], Field(max_length=MAX_PLAYERS, json_schema_extra={"minItems": MIN_PLAYERS})
]
AnySeat = Annotated[SeatNumber, Field(strict=True, ge=0, le=MAX_PLAYERS - 1)]


def _rule(kind: Kind, since_format: int) -> Any:
    return added_in(since_format, False if kind == "flag" else None, **{KIND: kind})


class HouseRules(Value):
    """Departures from the rulebook. Each is optional."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    starvation_per_food: Penalty | None = _rule("number", since_format=2)
    """A starving tribe loses this many points for each food that it lacks, and not the flat 10."""
    must_feed: StrictBool = _rule("flag", since_format=2)
    """A tribe that can pay from the resources that it holds may not starve."""
    starting_points: Handicaps | None = _rule("number_per_seat", since_format=2)
    """The points that each seat starts with, in seat order."""
    first_player: AnySeat | None = _rule("seat", since_format=2)
    """The seat that is first in round 1, in place of one drawn by lot."""

    def starvation_points(self, short: int) -> int:
        """What a tribe scores, below zero, when it starves for lack of `short` food."""
        if self.starvation_per_food is None:
            return RULEBOOK_STARVATION_POINTS
        return -self.starvation_per_food * short

    def may_starve(self, resources: int, short: int) -> bool:
        """Whether a tribe that holds this many resources may starve for lack of `short` food."""
        return not self.must_feed or resources < short

    def chosen(self) -> dict[str, Any]:
        """The rules that are in force, as JSON data."""
        return {} if self is RULEBOOK else self.model_dump(mode="json")

    def check_seats(self, players: int) -> None:
        """Raises ValueError if a rule does not fit a game of this many players."""
        for name, value in self.chosen().items():
            kind = kind_of(name)
            if kind == "number_per_seat" and len(value) != players:
                raise ValueError(f"{name} takes one number for each of the {players} seats")
            if kind == "seat" and value >= players:
                raise ValueError(f"{name} takes a seat, and the seats are 0 to {players - 1}")


def kind_of(name: str) -> str:
    schema = HouseRules.model_fields[name].json_schema_extra
    assert isinstance(schema, dict)
    return str(schema[KIND])


# No house rules. Built without validation, so that importing this module builds no schema.
RULEBOOK = HouseRules.model_construct()
