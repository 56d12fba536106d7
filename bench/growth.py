"""What changes as games grow many, long, and old."""

import resource
import sys
from collections.abc import Iterator

from bench.host import host
from bench.load import Figures, drive

MOVES_A_SECOND = 400
SECONDS = 20
HUMAN_PACE_MS = 5_000
P99_LIMIT_MS = 100
# About one round, so that games are in every phase rather than all placing.
SCATTER = 30
EDGE_MOVES = 100


def growth(_runs: int) -> Iterator[tuple[str, Figures]]:
    for games in (200, 2_000, 10_000):
        files, most = 4 * games + 1_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        if most != resource.RLIM_INFINITY and most < files:
            print(f"Left out: {games} games, which need `ulimit -n {files}`", file=sys.stderr)
            continue
        yield f"{games} running games", _open_loop(games, games * 1000 // MOVES_A_SECOND)
    with host() as server:
        # One move is left, so that no game's audit falls among the late moves.
        stages = [{"moves": EDGE_MOVES}, {"leave": EDGE_MOVES + 1, "moves": EDGE_MOVES}]
        yield from zip(
            ("first 100 moves", "last 100 moves"), drive(server, 50, stages), strict=True
        )


def capacity(_runs: int) -> Iterator[tuple[str, Figures]]:
    for games in range(3_000, 9_001, 1_000):
        figures = _open_loop(games, HUMAN_PACE_MS)
        yield f"{games} games at a human pace", figures
        if figures["p99_ms"] >= P99_LIMIT_MS:
            return


def soak(_runs: int) -> Iterator[tuple[str, Figures]]:
    step, steps = 250, 8
    with host() as server:
        stages = [{"whole_games": step, "archived": True}] * steps
        for number, figures in enumerate(drive(server, 0, stages), 1):
            yield f"after {number * step} finished games", figures | server.memory_mb()


def _open_loop(games: int, every_ms: int) -> Figures:
    stage = {"every_ms": every_ms, "seconds": SECONDS, "scatter": SCATTER}
    with host() as server:
        (figures,) = [each | server.memory_mb() for each in drive(server, games, [stage])]
    return figures
