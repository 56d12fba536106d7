"""Liveness: whether each loop of this process is still running.

A loop that is retrying because Redis is away is healthy, since a restart would not help it.
"""

import time

STALLED_SECONDS = 30.0


class Health:
    def __init__(self) -> None:
        self._beats: dict[tuple[str, str], float] = {}

    def beat(self, service: str, loop: str) -> None:
        """Each loop calls this on every pass, whether the pass succeeded or not."""
        self._beats[service, loop] = time.monotonic()

    def stalled(self) -> list[tuple[str, str]]:
        """The service and name of each loop that has not called `beat` for too long."""
        oldest = time.monotonic() - STALLED_SECONDS
        return [loop for loop, beat in list(self._beats.items()) if beat < oldest]
