"""The card that is kept, and cashed for any two resources."""

from stoneage.rules.chance import Chance
from stoneage.rules.events import Event, ResourcesTaken
from stoneage.rules.goods import Goods, mixes
from stoneage.rules.moves import Move, TakeResources
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State, Tribe

CHOICE_RESOURCES = 2
SUPPLY = Goods(0, *[CHOICE_RESOURCES] * 4)


def resources_in_reach(tribe: Tribe) -> int:
    """A tribe's resources, counting an uncashed choice card."""
    return tribe.goods.resources + CHOICE_RESOURCES * tribe.choice_card


def take_resources(
    state: State, seat: SeatNumber, move: TakeResources, _chance: Chance
) -> list[Event] | Refusal:
    if state.roll is not None:
        return Refusal.WRONG_MOVE
    if not state.tribes[seat].choice_card:
        return Refusal.NO_CHOICE_CARD
    if "food" in move.take:
        return Refusal.FOOD_IS_NO_RESOURCE
    if sum(move.take.values()) != CHOICE_RESOURCES:
        return Refusal.TAKE_TWO
    return [ResourcesTaken(seat=seat, take=move.take)]


def legal_moves(tribe: Tribe) -> list[Move]:
    if not tribe.choice_card:
        return []
    return [TakeResources(take=take) for take in mixes(SUPPLY, CHOICE_RESOURCES)]
