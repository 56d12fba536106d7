"""From games to weights, by least-squares temporal differences: LSTD(lambda).

What is learnt is a tribe's final lead over the table's average, so harming rivals counts too.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stoneage.bots.fitting.selfplay import Note, Record, all_terms
from stoneage.bots.strong import terms
from stoneage.bots.strong.model import HORIZONS, blend
from stoneage.rules.goods import RESOURCES
from stoneage.rules.state import Tribe

Array = NDArray[np.float64]

VALUE_TERMS = list(all_terms(Tribe(), terms.bottoms([]), 0))
LENGTH_TERMS = list(terms.length_terms(0, [0, 0]))
SIZE = len(VALUE_TERMS) * len(HORIZONS)

LAMBDA = 0.5
# Penalties, in rounds of evidence: on a weight's size, on its change from one horizon to the
# next and from one bend of a heap to the next, and on its difference between numbers of players.
SHRINK, SMOOTH, BEND, SHARE = 1.0, 40.0, 150.0, 400.0
DECIMALS = 3


class Evidence:
    """What the games of one number of players have shown, the older ones counting less."""

    def __init__(self) -> None:
        self.matrix: Array = np.zeros((SIZE, SIZE))
        self.vector: Array = np.zeros(SIZE)
        self.length: Array = np.zeros(len(LENGTH_TERMS))
        self._length_matrix: Array = 0.01 * np.eye(len(LENGTH_TERMS))
        self._length_vector: Array = np.zeros(len(LENGTH_TERMS))

    def add(self, records: Sequence[Record], memory: float) -> None:
        """Takes in a generation's games, and keeps the share `memory` of what came before."""
        lengths = np.array([row for record in records for row in record.lengths])
        left = np.concatenate([np.arange(len(record.lengths), 0, -1) for record in records])
        self._length_matrix = memory * self._length_matrix + lengths.T @ lengths
        self._length_vector = memory * self._length_vector + lengths.T @ left
        self.length = np.linalg.lstsq(self._length_matrix, self._length_vector)[0].round(DECIMALS)
        traces, steps, gains = map(np.concatenate, zip(*map(self._rows, records), strict=True))
        self.matrix = memory * self.matrix + traces.T @ steps
        self.vector = memory * self.vector + traces.T @ gains

    def _rows(self, record: Record) -> tuple[Array, Array, Array]:
        horizons = [*np.maximum(1, np.array(record.lengths) @ self.length), 0]
        shares = np.array([blend(horizon) for horizon in horizons])
        points_before, before = _leads(record.starts, shares[:-1])
        points_after, after = _leads(record.ends, shares[1:])
        traces = before.copy()
        for index in range(1, len(traces)):
            traces[index] += LAMBDA * traces[index - 1]
        steps, gains = before - after, points_after - points_before
        return traces.reshape(-1, SIZE), steps.reshape(-1, SIZE), gains.ravel()


def _leads(notes: Sequence[Note], shares: Array) -> tuple[Array, Array]:
    """Points, and terms spread over the horizons, by round and seat, less the table's average."""
    points = np.array([note.points for note in notes], dtype=float)
    found = np.array([note.terms for note in notes], dtype=float)
    found -= found.mean(axis=1, keepdims=True)
    spread = np.einsum("rst,rh->rsth", found, shares).reshape(*points.shape, SIZE)
    return points - points.mean(axis=1, keepdims=True), spread


def _penalty() -> Array:
    each_term, each_horizon = np.eye(len(VALUE_TERMS)), np.eye(len(HORIZONS))
    heaps = [[VALUE_TERMS.index(name) for name in terms.heap_terms(good, 0)] for good in RESOURCES]
    bends = np.concatenate([np.diff(each_term[heap], axis=0) for heap in heaps])
    changes = np.diff(each_horizon, axis=0)
    penalty = SHRINK * np.eye(SIZE)
    penalty += SMOOTH * np.kron(each_term, changes.T @ changes)
    penalty += BEND * np.kron(bends.T @ bends, each_horizon)
    return penalty


def solve(evidence: Mapping[int, Evidence]) -> dict[str, Any]:
    """The weights for each number of players. They are solved together, to share what they can."""
    counts = len(evidence)
    matrix = np.kron(np.eye(counts), _penalty())
    matrix += SHARE * np.kron(np.eye(counts) - 1 / counts, np.eye(SIZE))
    for index, each in enumerate(evidence.values()):
        block = slice(index * SIZE, (index + 1) * SIZE)
        matrix[block, block] += each.matrix
    solved = np.linalg.solve(matrix, np.concatenate([each.vector for each in evidence.values()]))
    tables = solved.round(DECIMALS).reshape(counts, len(VALUE_TERMS), len(HORIZONS))
    return {
        str(players): {
            "length": dict(zip(LENGTH_TERMS, each.length.tolist(), strict=True)),
            "value": dict(zip(VALUE_TERMS, table.tolist(), strict=True)),
        }
        for (players, each), table in zip(evidence.items(), tables, strict=True)
    }
