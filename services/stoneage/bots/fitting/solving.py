"""From games to weights, by least-squares temporal differences: LSTD(lambda).

What is learnt is a tribe's final lead over the table's average, so harming rivals counts too.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stoneage.bots.fitting.selfplay import Snapshot, Trajectory, all_features
from stoneage.bots.strong import features
from stoneage.bots.strong.model import HORIZONS, blend
from stoneage.rules.goods import RESOURCES
from stoneage.rules.state import Tribe

Array = NDArray[np.float64]

VALUE_FEATURES = list(all_features(Tribe(), features.card_totals([]), 0))
LENGTH_FEATURES = list(features.length_features(0, [0, 0]))
SIZE = len(VALUE_FEATURES) * len(HORIZONS)

LAMBDA = 0.5
# Regularisation, in rounds of play: on a weight's size, on its change from one horizon to the
# next and from one knot of a pile to the next, and on its difference between numbers of players.
SHRINK, SMOOTH, KNOT, SHARE = 1.0, 40.0, 150.0, 400.0
DECIMALS = 3


class Equations:
    """The LSTD equations for one number of players, summed over games. Older ones count less."""

    def __init__(self) -> None:
        self.matrix: Array = np.zeros((SIZE, SIZE))
        self.vector: Array = np.zeros(SIZE)
        self.length: Array = np.zeros(len(LENGTH_FEATURES))
        self._length_matrix: Array = 0.01 * np.eye(len(LENGTH_FEATURES))
        self._length_vector: Array = np.zeros(len(LENGTH_FEATURES))

    def add(self, trajectories: Sequence[Trajectory], memory: float) -> None:
        """Takes in a generation's games, and keeps the share `memory` of what came before."""
        lengths = np.array([row for trajectory in trajectories for row in trajectory.lengths])
        left = np.concatenate(
            [np.arange(len(trajectory.lengths), 0, -1) for trajectory in trajectories]
        )
        self._length_matrix = memory * self._length_matrix + lengths.T @ lengths
        self._length_vector = memory * self._length_vector + lengths.T @ left
        self.length = np.linalg.lstsq(self._length_matrix, self._length_vector)[0].round(DECIMALS)
        traces, steps, gains = map(np.concatenate, zip(*map(self._rows, trajectories), strict=True))
        self.matrix = memory * self.matrix + traces.T @ steps
        self.vector = memory * self.vector + traces.T @ gains

    def _rows(self, trajectory: Trajectory) -> tuple[Array, Array, Array]:
        horizons = [*np.maximum(1, np.array(trajectory.lengths) @ self.length), 0]
        shares = np.array([blend(horizon) for horizon in horizons])
        points_before, before = _leads(trajectory.starts, shares[:-1])
        points_after, after = _leads(trajectory.ends, shares[1:])
        traces = before.copy()
        for index in range(1, len(traces)):
            traces[index] += LAMBDA * traces[index - 1]
        steps, gains = before - after, points_after - points_before
        return traces.reshape(-1, SIZE), steps.reshape(-1, SIZE), gains.ravel()


def _leads(snapshots: Sequence[Snapshot], shares: Array) -> tuple[Array, Array]:
    """Points and features (one for each horizon) by round and seat, less the table's average."""
    points = np.array([snapshot.points for snapshot in snapshots], dtype=float)
    found = np.array([snapshot.features for snapshot in snapshots], dtype=float)
    found -= found.mean(axis=1, keepdims=True)
    spread = np.einsum("rst,rh->rsth", found, shares).reshape(*points.shape, SIZE)
    return points - points.mean(axis=1, keepdims=True), spread


def _penalty() -> Array:
    each_feature, each_horizon = np.eye(len(VALUE_FEATURES)), np.eye(len(HORIZONS))
    piles = [
        [VALUE_FEATURES.index(name) for name in features.pile_features(good, 0)]
        for good in RESOURCES
    ]
    knots = np.concatenate([np.diff(each_feature[pile], axis=0) for pile in piles])
    changes = np.diff(each_horizon, axis=0)
    penalty = SHRINK * np.eye(SIZE)
    penalty += SMOOTH * np.kron(each_feature, changes.T @ changes)
    penalty += KNOT * np.kron(knots.T @ knots, each_horizon)
    return penalty


def solve(equations: Mapping[int, Equations]) -> dict[str, Any]:
    """The weights for each number of players. They are solved together, to share what they can."""
    counts = len(equations)
    matrix = np.kron(np.eye(counts), _penalty())
    matrix += SHARE * np.kron(np.eye(counts) - 1 / counts, np.eye(SIZE))
    for index, each in enumerate(equations.values()):
        block = slice(index * SIZE, (index + 1) * SIZE)
        matrix[block, block] += each.matrix
    solved = np.linalg.solve(matrix, np.concatenate([each.vector for each in equations.values()]))
    tables = solved.round(DECIMALS).reshape(counts, len(VALUE_FEATURES), len(HORIZONS))
    return {
        str(players): {
            "length": dict(zip(LENGTH_FEATURES, each.length.tolist(), strict=True)),
            "value": dict(zip(VALUE_FEATURES, table.tolist(), strict=True)),
        }
        for (players, each), table in zip(equations.items(), tables, strict=True)
    }
