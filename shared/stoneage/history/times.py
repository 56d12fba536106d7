"""Times as commits spell them: UTC, to the millisecond."""

from datetime import UTC, datetime
from functools import lru_cache


def format_time(ms: int) -> str:
    return f"{_whole_second(ms // 1000)}.{ms % 1000:03}Z"


def parse_time(text: str) -> int:
    return round(datetime.fromisoformat(text).timestamp() * 1000)


@lru_cache(maxsize=256)
def _whole_second(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%S")
