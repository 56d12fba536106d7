"""Phase 3: tribes eat one after another, from the first player."""

from stoneage.rules import choice
from stoneage.rules.decisions import ask
from stoneage.rules.events import (
    Event,
    FeedingEnded,
    FoodHarvested,
    FoodRanShort,
    TribeFed,
    TribeStarved,
)
from stoneage.rules.goods import mixes
from stoneage.rules.moves import Feed, Move, Starve, TakeResources
from stoneage.rules.purchases import cannot_pay
from stoneage.rules.refusals import Refusal
from stoneage.rules.state import State, Tribe


def shortfall(tribe: Tribe) -> int:
    """The food that a tribe would lack if it had to eat now."""
    return max(0, tribe.people - tribe.agriculture - tribe.goods.food)


def owed(state: State) -> list[Event]:
    if state.tribes_fed == state.players:
        return [FeedingEnded()]
    seat = (state.first_player + state.tribes_fed) % state.players
    tribe = state.tribes[seat]
    if not state.hunger:
        return _eat(tribe, seat)
    if choice.resources_in_reach(tribe) >= state.hunger:
        return ask(state, seat, "feed")
    return [TribeStarved(seat=seat)]


def decide(state: State, seat: int, move: Move) -> list[Event] | Refusal:
    tribe = state.tribes[seat]
    match move:
        case Starve():
            return [TribeStarved(seat=seat)]
        case TakeResources():
            return choice.decide(tribe, seat, move)
        case Feed(pay=pay):
            if refusal := cannot_pay(tribe.goods, pay):
                return refusal
            if sum(pay.values()) != state.hunger:
                return Refusal.WRONG_FEEDING
            return [TribeFed(seat=seat, food=0, pay=pay)]
    return Refusal.WRONG_MOVE


def legal_moves(state: State, seat: int) -> list[Move]:
    tribe = state.tribes[seat]
    feeds = [Feed(pay=pay) for pay in mixes(tribe.goods, state.hunger)]
    return [*feeds, Starve(), *choice.legal_moves(tribe)]


def _eat(tribe: Tribe, seat: int) -> list[Event]:
    events: list[Event] = []
    if tribe.agriculture:
        events.append(FoodHarvested(seat=seat, amount=tribe.agriculture))
    if short := shortfall(tribe):
        return [*events, FoodRanShort(seat=seat, food=tribe.people - short, short=short)]
    return [*events, TribeFed(seat=seat, food=tribe.people, pay={})]
