"""Real four-player games, played by greedy bots on the rules alone."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from stoneage.bots.levels import choose
from stoneage.history import writing
from stoneage.history.commit import canonical
from stoneage.rules.causes import Answer
from stoneage.rules.events import SeatPlan
from stoneage.views.view import view_of

GAMES = 50
PLAYED_MS = 1_767_268_800_000


class Recording(NamedTuple):
    seed: str
    moves: list[Any]
    steps: list[writing.Step]


@cache
def recordings() -> list[Recording]:
    return [record(number) for number in range(GAMES)]


def save(folder: Path) -> Path:
    path = folder / "recordings.json"
    path.write_bytes(canonical([{"seed": seed, "moves": moves} for seed, moves, _ in recordings()]))
    return path


def record(number: int) -> Recording:
    seed = hashlib.sha256(f"bench {number}".encode()).hexdigest()
    steps, moves = [writing.create(f"bench-{number}", [SeatPlan()] * 4, seed, PLAYED_MS)], []
    while not (game := steps[-1].game).state.over:
        step: Any = writing.follow(game, PLAYED_MS)
        if (decision := game.state.decision) is not None:
            move = choose("greedy", view_of(game, decision.seat))
            moves.append((decision.seat, move))
            answer = Answer(by="player", seat=decision.seat, decision=decision.id, move=move)
            step = writing.answer(game, answer, PLAYED_MS)
        steps.append(step)
    return Recording(seed, moves, steps)
