"""How often a game passes from one person to another, with and without standing orders.

Each seat is a simulated person who decides as the `greedy` bot does. Every row plays the same
seeds, on the rules alone, so the figures are the same on any machine. Orders change a game's
course, so the last row replays the games that were played without them.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import mean
from typing import NamedTuple

from bench.load import Figures
from stoneage.bots import arena, greedy
from stoneage.rules import engine, placement
from stoneage.rules.events import PeoplePlaced
from stoneage.rules.evolve import evolve
from stoneage.rules.moves import Move, Place, Resolve
from stoneage.rules.obeying import obey, without_placements
from stoneage.rules.orders import DiceOrder, FeedOrder, GatherOrder, Order, PlaceOrder
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.state import Seat, State

GAMES = 100


class Habit(NamedTuple):
    """The orders that each person gives before the game, and whether they queue placements."""

    standing: tuple[Order, ...] = ()
    queues: bool = False
    # Every move is the one made with no orders. Where orders give another, the player is asked.
    same_moves: bool = False


_GATHER, _FEED, _DICE = GatherOrder(), FeedOrder(), DiceOrder(faces=(6, 5, 4, 3, 2, 1))
HABITS = {
    "no orders": Habit(),
    "gather": Habit((_GATHER,)),
    "feed": Habit((_FEED,)),
    "dice": Habit((_DICE,)),
    "queue": Habit(queues=True),
    "gather, feed and dice": Habit((_GATHER, _FEED, _DICE)),
    "all four": Habit((_GATHER, _FEED, _DICE), queues=True),
    "all four, same moves": Habit((_GATHER, _FEED, _DICE), queues=True, same_moves=True),
}


class Played(NamedTuple):
    handovers: int
    queued_moves: int
    # The queued placements that their player, had they been asked, would not have made.
    differing: int


def handovers(_runs: int) -> Iterator[tuple[str, Figures]]:
    for players in (4, 3, 2):
        without = None
        for label, habit in HABITS.items():
            games = [play(number, players, habit) for number in range(GAMES)]
            counts = [game.handovers for game in games]
            without = without or mean(counts)
            figures = {"mean": mean(counts), "fewest": min(counts), "most": max(counts)}
            figures["percent_fewer"] = 100 * (1 - mean(counts) / without)
            if queued := sum(game.queued_moves for game in games):
                figures["percent_differing"] = 100 * sum(game.differing for game in games) / queued
            yield f"hand-overs, {players} players, {label}", figures


def play(number: int, players: int, habit: Habit) -> Played:
    seed = hashlib.sha256(f"hand-overs {number}".encode()).hexdigest()
    game, chance = arena.new_game(["greedy"] * players, seed)
    state, orders = game.state._replace(seats=(Seat(),) * players), [habit.standing] * players
    asked: list[SeatNumber] = []
    queued_moves = differing = 0
    while state.decision is not None:
        seat = state.decision.seat
        obeyed, own = obey(state, orders[seat]), greedy.choose(state, seat)
        orders[seat] = without_placements(orders[seat], obeyed.placements_used)
        ordered = obeyed.move
        if habit.same_moves:
            ordered = own if _comes_to_the_same(ordered, own) else None
        if ordered is None:
            asked.append(seat)
            if habit.queues and isinstance(own, Place):
                orders[seat] = (*habit.standing, *_plan(state, seat, own))
        elif isinstance(ordered, Place):
            queued_moves += 1
            differing += ordered != own
        after = engine.play(state, seat, ordered or own, chance)
        assert not isinstance(after, Refusal), after
        state = after
    return Played(len(list(groupby(asked))) - 1, queued_moves, differing)


def _comes_to_the_same(ordered: Move | None, own: Move) -> bool:
    """It does not count in which order people come back from the spots that cost nothing."""
    return ordered == own or (isinstance(ordered, Resolve) and isinstance(own, Resolve))


def _plan(state: State, seat: SeatNumber, move: Place) -> Sequence[PlaceOrder]:
    """The rest of this round's placements after `move`, as if nobody else were to place."""
    planned: list[PlaceOrder] = []
    while True:
        state = evolve(state, PeoplePlaced(seat=seat, spot=move.spot, people=move.people))
        if not placement.legal_moves(state, seat):
            return planned
        chosen = greedy.choose(state, seat)
        assert isinstance(chosen, Place)
        move = chosen
        planned.append(PlaceOrder(move=move))
