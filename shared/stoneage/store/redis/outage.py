"""Waiting for Redis to come back."""

import asyncio
import time

from stoneage.observability import metrics
from stoneage.observability.logs import logger
from stoneage.store.redis.errors import RedisUnavailableError

RETRY_SECONDS = 0.2
SECONDS_BETWEEN_WARNINGS = 10.0


class Outage:
    """Counts every failure of one service, and logs a few."""

    def __init__(self, service: str) -> None:
        self._log = logger(service)
        self._errors = metrics.REDIS_ERRORS.labels(service)
        self._warned = -SECONDS_BETWEEN_WARNINGS

    def note(self, error: RedisUnavailableError) -> None:
        self._errors.inc()
        if time.monotonic() - self._warned >= SECONDS_BETWEEN_WARNINGS:
            self._warned = time.monotonic()
            self._log.warning("Redis is away; retrying", error=str(error))

    async def pause(self, error: RedisUnavailableError) -> None:
        self.note(error)
        await asyncio.sleep(RETRY_SECONDS)
