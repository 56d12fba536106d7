"""`python -m stoneage.bots.fitting`: fits the weights of `strong` from nothing but a seed."""

import argparse
import json
import re
import sys
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from stoneage.bots import parallel
from stoneage.bots.fitting import selfplay, solving
from stoneage.bots.strong import model
from stoneage.bots.tournament import seed_of
from stoneage.rules.seats import MAX_PLAYERS, MIN_PLAYERS

SEED = "f17"

# Each generation plays with the weights of the one before; the first is played by `greedy`.
# A row holds how many seats to play for each number of players, the width of the search, and how
# much the games of earlier generations still count.
GENERATIONS = (
    (800, 1, 0.0),
    (200, 1, 0.1),
    (400, 1, 0.3),
    (400, 1, 0.6),
    (200, 4, 0.5),
)


def fit(seed: str, scale: float, jobs: int) -> dict[str, Any]:
    equations = {players: solving.Equations() for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    weights: dict[str, Any] = {}
    for generation, (seats, width, memory) in enumerate(GENERATIONS):
        for players, known in equations.items():
            current = model.Model(weights[str(players)]) if weights else None
            games = range(max(1, round(seats * scale / players)))
            seeds = [seed_of(seed, f"fit:{generation}:{players}:{game}") for game in games]
            played = parallel.parallel_map(
                partial(selfplay.play, current, players, width), seeds, jobs
            )
            if trajectories := [trajectory for trajectory in played if trajectory]:
                known.add(trajectories, memory)
                print(
                    f"generation {generation}, {players} players: {_summary(trajectories)}",
                    file=sys.stderr,
                )
        weights = solving.solve(equations)
    return weights


def _summary(trajectories: list[selfplay.Trajectory]) -> str:
    rounds = fmean(len(trajectory.ends) for trajectory in trajectories)
    winning = fmean(max(trajectory.ends[-1].points) for trajectory in trajectories)
    return f"{len(trajectories)} games of {rounds:.1f} rounds, won with {winning:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m stoneage.bots.fitting", description=__doc__)
    parser.add_argument("--seed", default=SEED, help="default: that of the shipped weights")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument(
        "--jobs", type=int, default=parallel.usable_cores(), help="default: every core"
    )
    shipped = Path(model.__file__).with_name(model.WEIGHTS_FILE)
    parser.add_argument("--out", type=Path, default=shipped, help="default: the shipped file")
    args = parser.parse_args()
    if not 0 < args.scale <= 100 or args.jobs < 1:
        parser.error("--scale is above 0 and at most 100, and --jobs is at least 1")
    if args.out.is_dir() or not args.out.parent.is_dir():
        parser.error(f"cannot write {args.out}")
    weights = fit(args.seed, args.scale, args.jobs)
    text = json.dumps({"seed": args.seed, "scale": args.scale, "players": weights}, indent=1)
    one_feature_a_line = re.sub(r"\[\n[^]]*]", lambda row: json.dumps(json.loads(row[0])), text)
    args.out.write_text(one_feature_a_line + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
