"""What changes as games grow many, long, and old."""

import math
from collections.abc import Iterator

from bench.host import host
from bench.load import Figures, drive, medians
from bench.versus import GAMES, OURS

MOVES_A_SECOND = 400
SECONDS = 20
HUMAN_PACE_MS = 5_000
P99_LIMIT_MS = 100
# About one round, so that games are in every phase rather than all placing.
SCATTER = 30
EDGE_MOVES = 100
# Their sockets fit within a limit of 20,000 open files a process.
GAMES_A_GATEWAY = 4_500


def growth(runs: int) -> Iterator[tuple[str, Figures]]:
    def at_one_rate(games: int) -> Figures:
        return _open_loop(games, games * 1000 // MOVES_A_SECOND)

    turns = [(at_one_rate(200), at_one_rate(2_000)) for _ in range(runs)]
    yield "200 running games", medians([few for few, _ in turns])
    yield "2000 running games", medians([many for _, many in turns])
    yield "10000 running games", at_one_rate(10_000)


def ageing(runs: int) -> Iterator[tuple[str, Figures]]:
    # One move is left, so that no game's audit falls among the late moves.
    stages = [{"moves": EDGE_MOVES}, {"leave": EDGE_MOVES + 1, "moves": EDGE_MOVES}]
    turns = []
    for _ in range(runs):
        with host() as server:
            turns.append(list(drive(server, GAMES, stages)))
    yield f"first {EDGE_MOVES} moves", medians([early for early, _ in turns])
    yield f"last {EDGE_MOVES} moves", medians([late for _, late in turns])


def capacity(_runs: int) -> Iterator[tuple[str, Figures]]:
    for games in range(3_000, 9_001, 500):
        figures = _open_loop(games, HUMAN_PACE_MS)
        yield f"{games} games at a human pace", figures
        if figures["p99_ms"] >= P99_LIMIT_MS:
            return


def soak(_runs: int) -> Iterator[tuple[str, Figures]]:
    step, steps = 500, 4
    for name, flags in OURS.items():
        with host(*flags) as server:
            stages = [{"whole_games": step, "archived": True}] * steps
            for number, figures in enumerate(drive(server, 0, stages), 1):
                memory = server.memory_mb() | server.python_mb()
                yield f"{name}, after {number * step} finished games", figures | memory


def _open_loop(games: int, every_ms: int) -> Figures:
    stage = {"every_ms": every_ms, "seconds": SECONDS, "scatter": SCATTER}
    gateways = math.ceil(games / GAMES_A_GATEWAY)
    with host(gateways=gateways) as server:
        (figures,) = [each | server.memory_mb() for each in drive(server, games, [stage])]
    return figures | {"gateways": gateways}
