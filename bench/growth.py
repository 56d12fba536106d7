"""What changes as games grow many, long, and old."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice, pairwise

from bench.host import Host, host
from bench.load import Figures, drive, medians
from bench.versus import GAMES, OURS
from stoneage.runtime.process import TIDY_CACHE_SECONDS

MOVES_A_SECOND = 400
SECONDS = 20
HUMAN_PACE_MS = 5_000
P99_LIMIT_MS = 100
CAPACITY_GAMES = (2_000, 3_000, 3_500, 4_000, 4_500)
EDGE_MOVES = 100
# Longer than any game: games are at every point of their lives, as on a server that has been up.
ANYWHERE = 10_000
# About one round.
OPENING = 30


def growth(runs: int) -> Iterator[tuple[str, Figures]]:
    """Two servers, measured turn about."""
    with host() as small, host() as large:
        loads = [_at_one_rate(small, 200, runs), _at_one_rate(large, 2_000, runs)]
        few, many = zip(*zip(*loads, strict=True), strict=True)
    yield "200 running games", medians(few)
    yield "2000 running games", medians(many)


def crowd(runs: int) -> Iterator[tuple[str, Figures]]:
    """Three gateways, so that none needs 20,000 open files; openings, so that it starts soon."""
    with host(gateways=3) as server:
        figures = list(_at_one_rate(server, 10_000, runs, OPENING, OPENING + 10 * runs))
    yield "10000 running games, on three gateways", medians(figures)


def ageing(runs: int) -> Iterator[tuple[str, Figures]]:
    # One move is left, so that no game's audit falls among the late moves.
    stages = [{"moves": EDGE_MOVES}, {"leave": EDGE_MOVES + 1, "moves": EDGE_MOVES}]
    turns = []
    for _ in range(runs):
        with host() as server:
            turns.append(list(drive(server, GAMES, stages)))
    yield f"first {EDGE_MOVES} moves", medians([early for early, _ in turns])
    yield f"last {EDGE_MOVES} moves", medians([late for _, late in turns])


def capacity(runs: int, sizes: Sequence[int] = CAPACITY_GAMES) -> Iterator[tuple[str, Figures]]:
    """One server takes on more and more games, until its p99 is too long."""
    window = {"every_ms": HUMAN_PACE_MS, "seconds": SECONDS, "scatter": ANYWHERE}
    stages = []
    for before, games in pairwise((0, *sizes)):
        stages += [window | {"more": games - before}, *[window] * (runs - 1)]
    with host() as server, closing(drive(server, 0, stages)) as driven:
        measured = (each | server.memory_mb() for each in driven)
        for games in sizes:
            windows = list(islice(measured, runs))
            figures = medians(windows) | {"worst_p99_ms": max(each["p99_ms"] for each in windows)}
            yield f"{games} games at a human pace", figures
            if figures["p99_ms"] >= P99_LIMIT_MS:
                return


def soak(_runs: int) -> Iterator[tuple[str, Figures]]:
    step, steps = 500, 4
    for name, flags in OURS.items():
        with host(*flags) as server:
            stages = [{"whole_games": step, "archived": True}] * steps
            for number, figures in enumerate(drive(server, 0, stages), 1):
                time.sleep(TIDY_CACHE_SECONDS + 1)
                memory = server.memory_mb() | server.python_mb()
                yield f"{name}, after {number * step} finished games", figures | memory


def _at_one_rate(
    server: Host, games: int, runs: int, scatter: int = ANYWHERE, most_moves: int | None = None
) -> Iterator[Figures]:
    window = {"every_ms": games * 1000 // MOVES_A_SECOND, "seconds": SECONDS}
    stages = [window | {"more": games, "scatter": scatter}, *[window] * (runs - 1)]
    return (each | server.memory_mb() for each in drive(server, 0, stages, most_moves))
