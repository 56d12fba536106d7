"""A player's thinking times, in memory that does not grow with their moves."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from stoneage.referee.uncertainty import ByGame, t_95
from stoneage.views.offers import Json

# Each bucket is this much wider than the last, so a percentile is right to within 2.5%.
_LOG_OF_STEP = math.log(1.05)
_PERCENTILES = {"p10": 0.1, "median": 0.5, "p90": 0.9}


class Thinking:
    def __init__(self) -> None:
        self._buckets: Counter[int] = Counter()
        self._logs = ByGame()
        self._under_a_second = 0

    def add(self, times_ms: Sequence[int]) -> None:
        """Those of one game."""
        logs = [math.log(max(1, ms)) for ms in times_ms]
        self._buckets.update(round(log / _LOG_OF_STEP) for log in logs)
        self._logs.add(len(logs), sum(logs))
        self._under_a_second += sum(ms < 1000 for ms in times_ms)

    def report(self) -> Json:
        logs, interval = self._logs, None
        if logs.games > 1:
            reach = t_95(logs.games - 1) * math.sqrt(logs.variance)
            interval = _seconds(logs.mean - reach), _seconds(logs.mean + reach)
        return {
            "games": logs.games,
            "choices": logs.moves,
            **{f"{name}_seconds": self._percentile(share) for name, share in _PERCENTILES.items()},
            "geometric_mean_seconds": _seconds(logs.mean),
            "geometric_mean_seconds_interval": interval,
            "share_under_a_second": round(self._under_a_second / logs.moves, 4),
        }

    def _percentile(self, share: float) -> float:
        buckets = sorted(self._buckets)
        so_far = zip(buckets, accumulate(self._buckets[each] for each in buckets), strict=True)
        bucket = next(each for each, count in so_far if count >= share * self._logs.moves)
        return _seconds(bucket * _LOG_OF_STEP)


def _seconds(log_of_ms: float) -> float:
    return float(f"{math.exp(log_of_ms) / 1000:.3g}")
