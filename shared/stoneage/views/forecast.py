"""What is already certain about a tribe's next meal and its growth, for clients to warn with."""

from stoneage.rules import dice, feeding, gains
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import Spot
from stoneage.rules.state import State, Tribe

# The spots that change what a tribe eats or harvests.
MEAL_SPOTS: tuple[Spot, ...] = ("hut", "field")


def shortfall(state: State, seat: SeatNumber) -> int:
    """The food that a tribe would lack if it ate now, or that it does lack while it eats."""
    eating = state.hunger and seat == feeding.eating_seat(state)
    return state.hunger if eating else feeding.shortfall(state.tribes[seat])


def projected_shortfall(state: State, seat: SeatNumber, also_at: Spot | None = None) -> int:
    """The food that a tribe must still find, once its people at the hut and the field are home.

    It is 0 if even the worst roll of its hunters finds that much. `also_at` is a spot where the
    tribe has not placed yet.
    """
    if state.stage == "feeding":
        return shortfall(state, seat)
    tribe = state.tribes[seat]
    if not feeding.shortfall(tribe, more_people=1):
        return 0  # It has enough wherever its people stand.
    at_hut = also_at == "hut" or state.people_at("hut", seat) > 0
    at_field = also_at == "field" or state.people_at("field", seat) > 0
    short = feeding.shortfall(
        tribe,
        more_people=at_hut and gains.can_gain_person(tribe),
        more_agriculture=at_field and gains.can_gain_agriculture(tribe),
    )
    return short if short and short > _worst_hunt(state, seat) else 0


def at_limit(tribe: Tribe) -> list[str]:
    """What a tribe can gain no more of."""
    reached = {
        "people": not gains.can_gain_person(tribe),
        "agriculture": not gains.can_gain_agriculture(tribe),
        "tool": not gains.can_gain_tool(tribe),
    }
    return [name for name in reached if reached[name]]


def _worst_hunt(state: State, seat: SeatNumber) -> int:
    roll = state.roll
    if roll is not None and roll.seat == seat and roll.good == "food":
        return dice.yield_of("food", sum(roll.dice))
    return dice.yield_of("food", state.people_at("hunt", seat))
