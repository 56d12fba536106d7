"""Real four-player games, played by greedy bots on the rules alone."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, repeat
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from stoneage.bots import arena, greedy
from stoneage.client.device import SeatKey
from stoneage.history import writing
from stoneage.history.commit import canonical
from stoneage.history.ids import GameId
from stoneage.history.writing import Step
from stoneage.rules import engine
from stoneage.rules.causes import Answer
from stoneage.rules.events import SeatPlan
from stoneage.rules.moves import Buy

SEATS = 4
PLAYED_MS = 1_767_268_800_000


class Recording(NamedTuple):
    seed: str
    answers: list[Answer]
    steps: list[Step]


def scripts(games: int, most_moves: int | None = None) -> list[bytes]:
    """All different, so that no game finds another's views in a cache.

    Thousands take minutes to record, so they are kept in the user's cache folder. The file is
    named after the first game, which any change to the rules or the bot is all but sure to alter.
    """
    name = f"{hashlib.sha256(script(0)).hexdigest()[:16]}-{most_moves or 'whole'}.jsonl"
    path = user_cache_path("stoneage") / "recordings" / name
    known = path.read_bytes().splitlines() if path.exists() else []
    if len(known) < games:
        with ProcessPoolExecutor() as pool:
            known += pool.map(script, range(len(known), games), repeat(most_moves), chunksize=10)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(b"\n".join(known))
        draft.replace(path)
    return known[:games]


def script(number: int, most_moves: int | None = None, idle_moves: int = 0) -> bytes:
    """The moves are one text, a line each: a million objects would pause the driver's collector."""
    lines = [
        f"{each.seat}{canonical({'decision': each.decision, 'move': each.move}).decode()}\n"
        for each in islice(_answers(number, idle_moves), most_moves)
    ]
    return canonical({"seed": _seed(number), "moves": len(lines), "lines": "".join(lines)})


def record(number: int, *, signed: bool = False) -> Recording:
    answers = list(_answers(number))
    steps = list(commits(GameId(f"bench-{number}"), _seed(number), answers, PLAYED_MS, signed))
    return Recording(_seed(number), answers, steps)


def commits(
    game: GameId, seed: str, answers: Iterable[Answer], at_ms: int, signed: bool = False
) -> Iterator[Step]:
    """The log of a game with these moves, up to the decision that follows the last."""
    remaining = iter(answers)
    keys = [SeatKey(b"bench", game, seat) for seat in range(SEATS) if signed]
    step: Any = writing.create(game, [SeatPlan()] * SEATS, seed, at_ms, seed_chosen=True)
    while step is not None:
        yield step
        state, step = step.game, writing.follow(step.game, at_ms, engine.PHASES)
        if step is None and (answer := next(remaining, None)):
            if keys:
                made = keys[answer.seat].sign_move(
                    state.seq, state.hash, answer.decision, answer.move
                )
                answer = Answer.model_validate({**dict(answer), "signature": made})
            step = writing.answer(state, answer, at_ms, engine.PHASES)


def _answers(number: int, idle_moves: int = 0) -> Iterator[Answer]:
    """For their first `idle_moves` the players buy nothing, which prolongs a game."""
    game, chance = arena.new_game(["greedy"] * SEATS, _seed(number))
    state: Any = game.state
    while (decision := state.decision) is not None:
        if decision.id <= idle_moves:
            move = next(each for each in engine.legal_moves(state) if not isinstance(each, Buy))
        else:
            move = greedy.choose(state, decision.seat)
        yield Answer(by="player", seat=decision.seat, decision=decision.id, move=move)
        state = engine.play(state, decision.seat, move, chance)


def _seed(number: int) -> str:
    return hashlib.sha256(f"bench {number}".encode()).hexdigest()
