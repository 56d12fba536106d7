"""Which format of the log new games may use: the newest that every running copy reads."""

from stoneage.history.formats import FORMAT
from stoneage.store.deployment.registry import PRESENT_MS, Membership

# An older copy holds the format back for this long after it was last seen. It may only have been
# held up, and one that is stopping leaves the list some seconds before it stops working.
HOLD_MS = 10_000


class FormatGate:
    def __init__(self) -> None:
        # Until when each older format holds newer ones back.
        self._holds: dict[int, int] = {}
        self._observed_ms = 0

    def observe(self, membership: Membership, now_ms: int) -> None:
        """Takes note of a list of copies that has just been read."""
        # After an outage, or at the start, a stale heartbeat does not show that a copy has gone:
        # it may not have reached Redis again yet.
        out_of_touch = abs(now_ms - self._observed_ms) > PRESENT_MS
        self._observed_ms = now_ms
        if out_of_touch:
            self._holds = dict.fromkeys(self._holds, now_ms + HOLD_MS)
        for copy in membership.copies:
            if copy.format < FORMAT:
                until_ms = (now_ms if out_of_touch else min(copy.seen_ms, now_ms)) + HOLD_MS
                self._holds[copy.format] = max(until_ms, self._holds.get(copy.format, 0))
        self._holds = {held: until for held, until in self._holds.items() if until > now_ms}

    def writable(self, max_format: int | None = None) -> int:
        """`max_format` is the operator's own limit."""
        return min(FORMAT, max_format or FORMAT, *self._holds)
