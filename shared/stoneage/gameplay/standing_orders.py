"""What a game's stored orders say to its open decision, for whoever plays or announces turns."""

from typing import NamedTuple

from stoneage.history.ids import GameId, partition_of
from stoneage.history.record import Record
from stoneage.rules.obeying import Obeyed, obey, without_placements
from stoneage.rules.orders import Order
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State
from stoneage.runtime.context import Context
from stoneage.store.events import orders
from stoneage.store.events.orders import Signed, StoredOrders, Usage


class Consulted(NamedTuple):
    obeyed: Obeyed
    usage: Usage
    # The order that gave the move, if its player signed it.
    signed: Signed | None


def in_force(stored: StoredOrders) -> tuple[Order, ...]:
    return without_placements(stored.given, stored.placements_used)


def consult(state: State, record: Record, seat: SeatNumber) -> Consulted:
    """`seat` is the one whose decision is open."""
    stored = orders.stored_in(record, seat)
    left = in_force(stored)
    obeyed = obey(state, left)
    used = obeyed.placements_used
    usage = stored.usage(used, nothing_left=used == len(left))
    return Consulted(obeyed, usage, stored.signature_of(obeyed.order))


async def answered_by_orders(context: Context, game: GameId, record: Record, decision: int) -> bool:
    """Whether orders have answered a decision or are about to, so that nobody need be told of it.

    `record` must have been read after the decision opened. A game with no orders costs no read.
    """
    if orders.any_given(record):
        state = (await context.games.load(partition_of(game), {game: record.hash}))[game].state
        if state.decision is not None and state.decision.id == decision:
            return consult(state, record, state.decision.seat).obeyed.move is not None
    elif not orders.any_played(record):
        return False
    commit = await context.logs.answer_to(game, decision)
    return commit is not None and commit["cause"]["by"] == "orders"
