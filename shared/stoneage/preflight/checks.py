"""Every check on the parts of a deployment, in one list."""

from collections.abc import Sequence

from stoneage.catalog import SERVICES
from stoneage.preflight.archive_access import check_archive_access
from stoneage.preflight.findings import Finding
from stoneage.preflight.redis_needs import check_redis
from stoneage.runtime.context import Context


async def check_deployment(context: Context, services: Sequence[str] = SERVICES) -> list[Finding]:
    """Checks the parts that these services use, and changes nothing.

    Raises RedisUnavailableError if Redis is away, which waiting may mend.
    """
    return [*await check_redis(context), *await check_archive_access(context.archive, services)]
