"""Phase 2: each player in turn takes their people back, in the order they choose."""

from functools import cache

from stoneage.rules import choice, dice, gains, purchases
from stoneage.rules.chance import Chance
from stoneage.rules.decisions import ask
from stoneage.rules.events import Event, PurchaseDeclined, ResolutionEnded, SpotResolved
from stoneage.rules.moves import Buy, Decline, Move, Resolve
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import GATHERED_AT, SPOTS, Spot
from stoneage.rules.state import State


def next_events(state: State, _chance: Chance) -> list[Event]:
    """Finishes a roll, or asks the first seat that still has people on the board."""
    if state.roll is not None:
        return dice.after_roll(state, state.roll)
    for seat in state.seats_from(state.first_player):
        for standing in state.spots.values():
            if standing[seat]:
                return ask(state, seat, "resolve")
    return [ResolutionEnded()]


def resolve(state: State, seat: SeatNumber, move: Resolve, chance: Chance) -> list[Event] | Refusal:
    if refusal := _cannot_take_back(state, seat, move.spot):
        return refusal
    if purchases.for_sale(move.spot):
        return Refusal.BUY_OR_DECLINE
    return _resolve(state, seat, move.spot, chance)


def buy(state: State, seat: SeatNumber, move: Buy, chance: Chance) -> list[Event] | Refusal:
    return _cannot_trade(state, seat, move.spot) or purchases.buy(state, seat, move, chance)


def decline(
    state: State, seat: SeatNumber, move: Decline, _chance: Chance
) -> list[Event] | Refusal:
    return _cannot_trade(state, seat, move.spot) or [PurchaseDeclined(seat=seat, spot=move.spot)]


def legal_moves(state: State, seat: SeatNumber) -> list[Move]:
    if state.roll is not None:
        return dice.legal_moves(state, state.roll)
    tribe = state.tribes[seat]
    moves: list[Move] = []
    for spot in spots_of(state, seat):
        if purchases.for_sale(spot):
            ways = purchases.payments(purchases.price_at(state, spot), tribe.goods)
            moves += [Buy(spot=spot, pay=pay) for pay in ways]
            moves.append(Decline(spot=spot))
        else:
            moves.append(Resolve(spot=spot))
    return moves + choice.legal_moves(tribe)


def spots_of(state: State, seat: SeatNumber) -> list[Spot]:
    spots = state.spots
    return [spot for spot in SPOTS if spot in spots and spots[spot][seat]]


def _cannot_take_back(state: State, seat: SeatNumber, spot: Spot) -> Refusal | None:
    if state.roll is not None:
        return Refusal.WRONG_MOVE
    return None if state.people_at(spot, seat) else Refusal.NOBODY_THERE


def _cannot_trade(state: State, seat: SeatNumber, spot: Spot) -> Refusal | None:
    not_for_sale = None if purchases.for_sale(spot) else Refusal.NOTHING_TO_BUY
    return _cannot_take_back(state, seat, spot) or not_for_sale


def _resolve(state: State, seat: SeatNumber, spot: Spot, chance: Chance) -> list[Event]:
    people = state.people_at(spot, seat)
    match spot:
        case "toolmaker":
            gained = gains.tool(state, seat, "village")
        case "field":
            gained = gains.agriculture(state, seat, "village")
        case "hut":
            gained = gains.person(state, seat)
        case _:
            gained = dice.roll(state, seat, people, GATHERED_AT[spot], chance)
    return [_resolved(seat, spot, people), *gained]


@cache
def _resolved(seat: SeatNumber, spot: Spot, people: int) -> Event:
    return SpotResolved(seat=seat, spot=spot, people=people)
