"""Running a task again and again, whatever goes wrong in one run."""

import asyncio

from stoneage.observability import metrics
from stoneage.observability.logs import error_fields, logger
from stoneage.runtime.lifecycle import PeriodicTask
from stoneage.store.redis.outage import AWAY, Outage


async def repeat(service: str, seconds: float, task: PeriodicTask, outage: Outage) -> None:
    """Runs the task at once, and again `seconds` after each run ends, until cancelled."""
    while True:
        try:
            await task()
        except AWAY as error:
            outage.note(error)
        except Exception as error:
            metrics.TASK_FAILURES.labels(service).inc()
            logger(service).error("a periodic task failed", **error_fields(error))
        await asyncio.sleep(seconds)
