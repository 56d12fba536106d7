"""Waiting for Redis, or the database, to come back."""

import asyncio
import time

from stoneage.database.errors import DatabaseUnavailableError
from stoneage.observability import metrics
from stoneage.observability.logs import logger
from stoneage.store.redis.errors import RedisUnavailableError

RETRY_SECONDS = 0.2
SECONDS_BETWEEN_WARNINGS = 10.0

# The errors that are waited out. Any other is a fault.
AWAY = (RedisUnavailableError, DatabaseUnavailableError)
Away = RedisUnavailableError | DatabaseUnavailableError


class Outage:
    """Counts every failure of one service, and logs a few."""

    def __init__(self, service: str) -> None:
        self._log = logger(service)
        self._errors = {
            "Redis": metrics.REDIS_ERRORS.labels(service),
            "the database": metrics.DATABASE_ERRORS.labels(service),
        }
        self._warned = dict.fromkeys(self._errors, -SECONDS_BETWEEN_WARNINGS)

    def note(self, error: Away) -> None:
        what = "the database" if isinstance(error, DatabaseUnavailableError) else "Redis"
        self._errors[what].inc()
        if time.monotonic() - self._warned[what] >= SECONDS_BETWEEN_WARNINGS:
            self._warned[what] = time.monotonic()
            self._log.warning(f"{what} is away; retrying", error=str(error))

    async def pause(self, error: Away) -> None:
        self.note(error)
        await asyncio.sleep(RETRY_SECONDS)
