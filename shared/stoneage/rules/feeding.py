"""Phase 3: tribes eat one after another, from the first player."""

from functools import cache

from stoneage.rules import choice
from stoneage.rules.chance import Chance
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
from stoneage.rules.moves import Feed, Move, Starve
from stoneage.rules.paying import cannot_pay
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State, Tribe


def shortfall(tribe: Tribe, more_people: int = 0, more_agriculture: int = 0) -> int:
    """The food that a tribe would lack if it had to eat now, or after growing by that much."""
    short = tribe.people + more_people - tribe.agriculture - more_agriculture - tribe.goods.food
    return short if short > 0 else 0


def eating_seat(state: State) -> SeatNumber:
    return state.next_seat(state.first_player, steps=state.tribes_fed)


def next_events(state: State, _chance: Chance) -> list[Event]:
    """The next tribe eats. One that is short is asked to pay if it could, and else starves."""
    if state.tribes_fed == state.players:
        return [FeedingEnded()]
    seat = eating_seat(state)
    tribe = state.tribes[seat]
    if not state.hunger:
        return _eat(tribe, seat)
    if choice.resources_in_reach(tribe) >= state.hunger:
        return ask(state, seat, "feed")
    return [TribeStarved(seat=seat)]


def feed(state: State, seat: SeatNumber, move: Feed, _chance: Chance) -> list[Event] | Refusal:
    if refusal := cannot_pay(state.tribes[seat].goods, move.pay):
        return refusal
    if sum(move.pay.values()) != state.hunger:
        return Refusal.WRONG_FEEDING
    return [TribeFed(seat=seat, food=0, pay=move.pay)]


def starve(state: State, seat: SeatNumber, _move: Starve, _chance: Chance) -> list[Event] | Refusal:
    return [TribeStarved(seat=seat)] if may_starve(state, seat) else Refusal.MUST_FEED


def may_starve(state: State, seat: SeatNumber) -> bool:
    """Even under `must_feed`, nobody has to cash the choice card in order to pay."""
    return state.house_rules.may_starve(state.tribes[seat].goods.resources, state.hunger)


def legal_moves(state: State, seat: SeatNumber) -> list[Move]:
    tribe = state.tribes[seat]
    moves: list[Move] = [Feed(pay=pay) for pay in mixes(tribe.goods, state.hunger)]
    if may_starve(state, seat):
        moves.append(Starve())
    return moves + choice.legal_moves(tribe)


def _eat(tribe: Tribe, seat: SeatNumber) -> list[Event]:
    events: list[Event] = []
    if tribe.agriculture:
        events.append(_harvested(seat, tribe.agriculture))
    if short := shortfall(tribe):
        return [*events, FoodRanShort(seat=seat, food=tribe.people - short, short=short)]
    return [*events, _fed(seat, tribe.people)]


@cache
def _harvested(seat: SeatNumber, amount: int) -> Event:
    return FoodHarvested(seat=seat, amount=amount)


@cache
def _fed(seat: SeatNumber, food: int) -> Event:
    return TribeFed(seat=seat, food=food, pay={})
