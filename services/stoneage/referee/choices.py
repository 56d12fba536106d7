"""Which moves are real choices, and when two answers to one are the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stoneage.history.game import Game
from stoneage.history.writing import Step
from stoneage.proof.export import Export
from stoneage.rules import engine
from stoneage.rules.dice import yield_of
from stoneage.rules.moves import Buy, Feed, Move, Starve, UseTools, parse_move
from stoneage.rules.resolution import spots_of
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import GATHERED_AT
from stoneage.rules.state import Decision, State


class Choice(NamedTuple):
    seat: SeatNumber
    # The game as the player found it.
    before: Game
    move: Move
    # None if a pause, an outage or another action came between the question and the answer.
    thinking_ms: int | None


def real_choices(export: Export, steps: Sequence[Step]) -> Iterator[Choice]:
    """The moves that people made themselves, where more than one move was sensible."""
    for previous, step, commit in zip(steps, steps[1:], export.commits[1:], strict=False):
        before, cause = previous.game, commit.fields["cause"] or {}
        decision = before.state.decision
        if decision is None or cause.get("by") != "player" or "move" not in cause:
            continue
        if before.state.seats[decision.seat].bot is None and is_open(before.state, decision):
            undisturbed = len(before.decision_hashes) == 1 and not _clock_stands(before, decision)
            thinking_ms = step.game.at_ms - before.at_ms if undisturbed else None
            yield Choice(decision.seat, before, parse_move(cause["move"]), thinking_ms)


def is_open(state: State, decision: Decision) -> bool:
    """Whether more than one answer is sensible. It depends on the position, not on the answer."""
    moves = engine.legal_moves(state)
    match decision.kind:
        case "resolve":
            # While several spots are left, most answers differ only in their order.
            payments = sum(isinstance(move, Buy) for move in moves)
            return len(spots_of(state, decision.seat)) == 1 and payments > 1
        case "tools":
            # Lasting tools are worth saving only for another roll of this round.
            more_rolls = any(spot in GATHERED_AT for spot in spots_of(state, decision.seat))
            return more_rolls or bool(state.tribes[decision.seat].one_use_tools)
        case "feed":
            return {Feed, Starve} <= {type(move) for move in moves}
    return len(moves) > 1


def are_alike(state: State, one: Move, other: Move) -> bool:
    """Tools that bring the same goods are one choice."""
    roll = state.roll
    if roll and roll.good and isinstance(one, UseTools) and isinstance(other, UseTools):
        totals = [sum((*roll.dice, *move.tools, *move.one_use)) for move in (one, other)]
        return yield_of(roll.good, totals[0]) == yield_of(roll.good, totals[1])
    return one == other


def _clock_stands(game: Game, decision: Decision) -> bool:
    return game.state.paused or game.state.seats[decision.seat].days_off_until_ms > game.at_ms
