"""A process's heartbeat: it tells Redis which services run here, and learns what runs elsewhere."""

from collections.abc import Sequence

from stoneage.runtime.context import Context, now_ms
from stoneage.store.deployment import registry

HEARTBEAT_SECONDS = 1.0


async def send_heartbeat(context: Context, services: Sequence[str]) -> None:
    """A stalled service is left out, so that `/readyz` and `stoneage status` count it as down."""
    context.health.beat("process", "heartbeat")
    stalled = {service for service, _ in context.health.stalled()}
    healthy = [service for service in services if service not in stalled]
    try:
        await registry.announce(context.redis, healthy, context.copy_id, now_ms())
    finally:
        # A Redis that is too full to write to can still be read.
        await context.refresh_membership()
