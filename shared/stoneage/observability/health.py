"""Whether this process is making progress. Redis being away is not its fault."""

import time

STALLED_SECONDS = 30.0


class Health:
    def __init__(self) -> None:
        self._beats: dict[tuple[str, str], float] = {}

    def beat(self, service: str, loop: str) -> None:
        """A loop has come round again, with work done or with an error to retry."""
        self._beats[service, loop] = time.monotonic()

    def stalled(self) -> list[tuple[str, str]]:
        oldest = time.monotonic() - STALLED_SECONDS
        return [loop for loop, beat in list(self._beats.items()) if beat < oldest]
