"""Waiting for Redis to come back."""

import asyncio
import time

from stoneage.runtime import metrics
from stoneage.runtime.logs import logger
from stoneage.store.errors import RedisAwayError

RETRY_SECONDS = 0.2
SECONDS_BETWEEN_WARNINGS = 10.0


class Outage:
    """Counts every failure of one service, and logs a few."""

    def __init__(self, service: str) -> None:
        self._log = logger(service)
        self._errors = metrics.REDIS_ERRORS.labels(service)
        self._warned = -SECONDS_BETWEEN_WARNINGS

    def note(self, error: RedisAwayError) -> None:
        self._errors.inc()
        if time.monotonic() - self._warned >= SECONDS_BETWEEN_WARNINGS:
            self._warned = time.monotonic()
            self._log.warning("Redis is away; retrying", error=str(error))

    async def pause(self, error: RedisAwayError) -> None:
        self.note(error)
        await asyncio.sleep(RETRY_SECONDS)
