"""The move that a seat's standing orders make. It follows from what that seat can see."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.rules import choice, placement, proposals, purchases, resolution
from stoneage.rules.goods import mixes
from stoneage.rules.moves import Decline, Feed, Move, PickDie, Resolve, UseTools
from stoneage.rules.orders import DiceOrder, FeedOrder, GatherOrder, Order, PlaceOrder
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import Decision, State, Tribe


class Obeyed(NamedTuple):
    """With no `move`, the player is asked."""

    move: Move | None = None
    # The order that gave the move.
    order: Order | None = None
    # How many placements leave the front of the queue: those skipped, and the one that is played.
    placements_used: int = 0


def obey(state: State, orders: Sequence[Order]) -> Obeyed:
    """`orders` are those of the seat whose decision is open. They rest while a bot holds it."""
    decision = state.decision
    if decision is None or state.seats[decision.seat].played_by_bot:
        return Obeyed()
    used = 0
    for order in orders:
        used += decision.kind == "place" and isinstance(order, PlaceOrder)
        if move := move_of(order, state, decision):
            return Obeyed(move, order, used)
    return Obeyed(placements_used=used)


def without_placements(orders: Sequence[Order], used: int) -> tuple[Order, ...]:
    """The orders that are left once `used` placements have left the queue."""
    queue = [order for order in orders if isinstance(order, PlaceOrder)]
    return (*(order for order in orders if not isinstance(order, PlaceOrder)), *queue[used:])


def move_of(order: Order, state: State, decision: Decision) -> Move | None:
    """What one order says to the open decision, if anything."""
    seat, roll = decision.seat, state.roll
    match order, decision.kind:
        case PlaceOrder(move=move), "place":
            room = placement.room(state, seat, move.spot, state.idle_people(seat))
            return move if isinstance(room, range) and move.people in room else None
        case GatherOrder(), "resolve":
            return _take_back(state, seat)
        case GatherOrder(), "tools" if roll is not None and roll.good is not None:
            proposed = proposals.tool_options(state.tribes[seat], roll.good, sum(roll.dice))[0]
            return UseTools(tools=proposed.tools, one_use=proposed.one_use)
        case DiceOrder(faces=faces), "pick_die" if roll is not None:
            return next((PickDie(face=face) for face in faces if face in roll.dice), None)
        case FeedOrder(), "feed":
            # With too few resources, only the player may choose between the choice card and hunger.
            ways = proposals.cheapest_first(state.tribes[seat].goods, state.hunger)
            return Feed(pay=ways[0]) if ways else None
    return None


def _take_back(state: State, seat: SeatNumber) -> Move | None:
    """Free spots first. Nothing is declined while anything is affordable: a card may give more."""
    spots = resolution.spots_of(state, seat)
    for spot in spots:
        if not purchases.for_sale(spot):
            return Resolve(spot=spot)
    if any(_affords(state.tribes[seat], purchases.price_at(state, spot)) for spot in spots):
        return None
    return Decline(spot=spots[0])


def _affords(tribe: Tribe, price: purchases.Price) -> bool:
    """With what it holds, or by cashing the choice card."""
    takes = mixes(choice.SUPPLY, choice.CHOICE_RESOURCES * tribe.choice_card)
    return any(purchases.payments(price, tribe.goods.plus(take)) for take in takes)
