"""Times as commits spell them: UTC, to the millisecond."""

from datetime import UTC, datetime
from functools import lru_cache


def format_time(ms: int) -> str:
    digits = str(100_000 + ms % 60_000)  # Quicker than padding the seconds and the milliseconds.
    return f"{_whole_minute(ms // 60_000)}:{digits[1:3]}.{digits[3:]}Z"


def parse_time(text: str) -> int:
    return round(datetime.fromisoformat(text).timestamp() * 1000)


@lru_cache(maxsize=256)
def _whole_minute(minutes: int) -> str:
    return datetime.fromtimestamp(minutes * 60, UTC).strftime("%Y-%m-%dT%H:%M")
