"""Whether this Redis can serve at all, and whether it could lose games."""

from stoneage.preflight.findings import Finding
from stoneage.runtime.context import Context
from stoneage.store.deployment import registry
from stoneage.store.redis.server_info import OLDEST_REDIS


async def check_redis(context: Context) -> list[Finding]:
    await context.refresh_membership()
    nodes = [await context.nodes.of(partition) for partition in context.partitions]
    if any(node.version < OLDEST_REDIS for node in nodes):
        return [Finding("error", "Redis", "Redis 7.0 or later is needed")]
    if await registry.is_partly_restored(context.redis):
        problem = "a backup is only partly restored"
        return [Finding("error", "Redis", problem, "let `stoneage restore` finish")]
    warnings = sorted({warning for node in nodes for warning in node.warnings()})
    found = [Finding("warning", "Redis", *warning.partition(": ")[::2]) for warning in warnings]
    return found or [Finding("ok", "Redis", "Redis has all that is needed")]
