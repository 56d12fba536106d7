"""Real four-player games, played by greedy bots on the rules alone."""

import hashlib
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple

from stoneage.bots.levels import choose
from stoneage.history import writing
from stoneage.history.commit import canonical
from stoneage.rules.causes import Answer
from stoneage.rules.engine import PHASES
from stoneage.rules.events import SeatPlan
from stoneage.views.view import view_of

PLAYED_MS = 1_767_268_800_000

_scripts: dict[int | None, list[bytes]] = {}


class Recording(NamedTuple):
    seed: str
    answers: list[Answer]
    steps: list[writing.Step]


def save(folder: Path, games: int, most_moves: int | None = None) -> Path:
    """All different, so that no game finds another's views in a cache."""
    scripts = _scripts.setdefault(most_moves, [])
    with ProcessPoolExecutor() as pool:
        scripts += pool.map(_script, range(len(scripts), games), repeat(most_moves), chunksize=10)
    path = folder / "recordings.json"
    path.write_bytes(b"[%b]" % b",".join(scripts[:games]))
    return path


def _script(number: int, most_moves: int | None) -> bytes:
    """The moves are one text, a line each: a million objects would pause the driver's collector."""
    seed, answers, _ = record(number, most_moves)
    lines = [
        f"{each.seat}{canonical({'decision': each.decision, 'move': each.move}).decode()}\n"
        for each in answers
    ]
    return canonical({"seed": seed, "moves": len(lines), "lines": "".join(lines)})


def record(number: int, most_moves: int | None = None) -> Recording:
    seed = hashlib.sha256(f"bench {number}".encode()).hexdigest()
    steps, answers = [writing.create(f"bench-{number}", [SeatPlan()] * 4, seed, PLAYED_MS)], []
    while not (game := steps[-1].game).state.over and len(answers) != most_moves:
        step: Any = writing.follow(game, PLAYED_MS, PHASES)
        if (decision := game.state.decision) is not None:
            move = choose("greedy", view_of(game, decision.seat))
            answer = Answer(by="player", seat=decision.seat, decision=decision.id, move=move)
            answers.append(answer)
            step = writing.answer(game, answer, PLAYED_MS, PHASES)
        steps.append(step)
    return Recording(seed, answers, steps)
