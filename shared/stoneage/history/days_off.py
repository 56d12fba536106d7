"""An account's days off: how many it has left, and taking and ending them."""

from typing import Literal, NamedTuple

DAY_MS = 24 * 3600 * 1000
# Days off count against the allowance for this long from their start. None can last longer.
YEAR_DAYS = 365
YEAR_MS = YEAR_DAYS * DAY_MS


class Period(NamedTuple):
    from_ms: int
    until_ms: int

    @property
    def days(self) -> int:
        """A day that has begun counts whole."""
        return max(1, -((self.from_ms - self.until_ms) // DAY_MS))


# The oldest first.
Periods = tuple[Period, ...]
Refused = Literal["too_few", "shorter"]


def current(periods: Periods, now_ms: int) -> Period | None:
    return periods[-1] if periods and now_ms < periods[-1].until_ms else None


def days_left(periods: Periods, allowance: int, now_ms: int) -> int:
    return max(0, allowance - sum(period.days for period in _counting(periods, now_ms)))


def take(periods: Periods, days: int, allowance: int, now_ms: int) -> Periods | Refused:
    """During days off, `days` is their new length from their start.

    They can only grow. Each change is a commit in the account's games, and so must cost a day.
    """
    running = current(periods, now_ms)
    if running and days <= running.days:
        return periods if days == running.days else "shorter"
    earlier = _counting(periods[:-1] if running else periods, now_ms)
    if days > days_left(earlier, allowance, now_ms):
        return "too_few"
    from_ms = running.from_ms if running else now_ms
    return (*earlier, Period(from_ms, from_ms + days * DAY_MS))


def end(periods: Periods, now_ms: int) -> Periods:
    """The days that have not begun are given back."""
    running = current(periods, now_ms)
    return (*periods[:-1], running._replace(until_ms=now_ms)) if running else periods


def _counting(periods: Periods, now_ms: int) -> Periods:
    return tuple(period for period in periods if now_ms < period.from_ms + YEAR_MS)
