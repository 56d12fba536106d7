"""All the dice together: whether each face, and each two faces in a row, are equally likely."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from stoneage.bots.tournament import wilson_interval
from stoneage.referee.uncertainty import chi_square_of_equal_shares
from stoneage.views.offers import Json

FACES = range(1, 7)
# Below this count of each outcome, Pearson's statistic is not chi-square.
_FEWEST_EXPECTED = 5


class Dice:
    def __init__(self) -> None:
        self._faces: Counter[int] = Counter()
        self._pairs: Counter[tuple[int, ...]] = Counter()

    def add(self, faces: bytes) -> None:
        self._faces.update(faces)
        # Pairs that overlapped would not be independent.
        self._pairs.update(zip(faces[::2], faces[1::2], strict=False))

    def report(self) -> Json:
        counts, total = [self._faces[face] for face in FACES], self._faces.total()
        return {
            "dice": total,
            "counts": counts,
            "share_intervals": [wilson_interval(count, total) for count in counts if total],
            "faces": _tested(counts),
            "sequence": _tested([self._pairs[pair] for pair in product(FACES, FACES)]),
        }


def _tested(counts: Sequence[int]) -> Json:
    found = {"degrees_of_freedom": len(counts) - 1, "chi_square": None, "test": None}
    if sum(counts) < _FEWEST_EXPECTED * len(counts):
        return found
    statistic, p = chi_square_of_equal_shares(counts)
    return {**found, "chi_square": round(statistic, 2), "test": {"p": p}}
