"""Time in which nobody could move, because the server was down. It counts against no player."""

from collections.abc import Iterable
from typing import NamedTuple


class Downtime(NamedTuple):
    from_ms: int
    to_ms: int


def downtime_since(downtimes: Iterable[Downtime], since_ms: int) -> int:
    """How much of the time after `since_ms` was lost. Periods that overlap count once."""
    lost = 0
    for from_ms, to_ms in sorted(downtimes):
        if to_ms > since_ms:
            lost += to_ms - max(from_ms, since_ms)
            since_ms = to_ms
    return lost
