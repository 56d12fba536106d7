"""Who has forfeited at the end of a game, and how such seats rank among themselves."""

from typing import NamedTuple

from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import State

# A seat is forfeited if bots made more than one in this many of its moves.
BOT_MOVES_ONE_IN = 3


class Attendance(NamedTuple):
    """Compared ahead of points: the greater ranks higher."""

    may_win: bool
    # These two order the forfeited seats: first those still there, then those who left later.
    still_there: bool = True
    left: int = 0


def attendance(state: State, seat: SeatNumber) -> Attendance:
    who = state.seats[seat]
    if state.rules == 1:
        return Attendance(may_win=not who.gone)
    if state.conceded and not who.resigned:
        return Attendance(may_win=True)  # The others gave up, so no bot's play won it.
    if who.gone:
        return Attendance(may_win=False, still_there=False, left=who.left)
    if not too_many_bot_moves(state, seat):
        return Attendance(may_win=True)
    return Attendance(may_win=False, still_there=not state.left(seat), left=state.left(seat))


def too_many_bot_moves(state: State, seat: SeatNumber) -> bool:
    bot_moves = state.seats[seat].bot_moves
    return bot_moves > 0 and bot_moves * BOT_MOVES_ONE_IN > state.decisions_of[seat]
