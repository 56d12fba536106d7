"""For how long players have been able to reach the server, so that an outage costs them nothing."""

from stoneage.store.deployment.registry import PRESENT_MS, Membership

# Without these nobody can ask for their seek, or join a game.
NEEDED_TO_JOIN = ("gateway", "table")
MAX_GRACE_MS = 30_000


class Uptime:
    def __init__(self) -> None:
        self._since_ms = self._seen_ms = 0

    def observe(self, membership: Membership, now_ms: int) -> None:
        """A gap between two calls counts as an outage too: this process may have stood still."""
        if membership.missing(NEEDED_TO_JOIN, now_ms) or abs(now_ms - self._seen_ms) > PRESENT_MS:
            self._since_ms = now_ms
        self._seen_ms = now_ms

    def has_allowed_for(self, limit_ms: int, now_ms: int) -> bool:
        """Whether someone with this time limit has had a fair chance since the last outage."""
        up_ms = self._seen_ms - self._since_ms if now_ms - self._seen_ms <= PRESENT_MS else 0
        return up_ms >= min(limit_ms, MAX_GRACE_MS)
