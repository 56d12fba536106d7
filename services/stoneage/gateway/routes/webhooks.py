"""An API key's webhooks, and what could not be delivered to them."""

from typing import Annotated

from fastapi import Depends, Path, Response

from stoneage.gateway.protocol.bodies import NewWebhook
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import (
    AsPlatform,
    new_router,
)
from stoneage.gateway.routes.responses import (
    BODY_ERRORS,
    KEY_ERRORS,
    errors,
    json_response,
)
from stoneage.history.times import format_time
from stoneage.network.addresses import plainly_private
from stoneage.runtime.context import Context, now_ms
from stoneage.schemas import platforms
from stoneage.store.platforms import webhooks
from stoneage.store.platforms.outbox import Failure, Outbox
from stoneage.store.platforms.webhooks import EVENT_TYPES, MAX_WEBHOOKS_A_KEY, Webhook

MAX_FAILURES_LISTED = 100

_WEBHOOK_ERRORS = (*KEY_ERRORS, ErrorCode.NOT_FOUND, ErrorCode.NO_SUCH_WEBHOOK)

router = new_router("webhooks")


async def _own_webhook(
    platform: AsPlatform, webhook_id: Annotated[str, Path(alias="id")]
) -> Webhook:
    hook = await webhooks.find(platform.deps.context.redis, platform.key, webhook_id)
    if hook is None:
        raise Problem(ErrorCode.NO_SUCH_WEBHOOK)
    return hook


OwnWebhook = Annotated[Webhook, Depends(_own_webhook)]


@router.post(
    "/v1/webhooks",
    status_code=201,
    responses=errors(
        *KEY_ERRORS, *BODY_ERRORS, ErrorCode.PRIVATE_ADDRESS, ErrorCode.TOO_MANY_WEBHOOKS
    ),
)
async def add_webhook(platform: AsPlatform, body: NewWebhook) -> platforms.RegisteredWebhook:
    """Registers a URL for the key's games. The same URL again keeps its id and its secret."""
    context = platform.deps.context
    if not context.settings.webhooks_allow_private and plainly_private(body.url):
        raise Problem(ErrorCode.PRIVATE_ADDRESS)
    events = [each for each in EVENT_TYPES if each in body.events]
    hook = await webhooks.register(context.redis, platform.key, body.url, events, now_ms())
    if hook is None:
        raise Problem(ErrorCode.TOO_MANY_WEBHOOKS, f"A key may have {MAX_WEBHOOKS_A_KEY} webhooks.")
    secret = hook.secret(await context.secret())
    return platforms.RegisteredWebhook(**dict(await _shown(context, hook)), secret=secret)


@router.get("/v1/webhooks", responses=errors(*KEY_ERRORS))
async def list_webhooks(platform: AsPlatform) -> platforms.Webhooks:
    """The key's webhooks, with their counts of undelivered events."""
    context = platform.deps.context
    hooks = await webhooks.of(context.redis, platform.key)
    return platforms.Webhooks(webhooks=[await _shown(context, hook) for hook in hooks])


@router.delete("/v1/webhooks/{id}", status_code=204, responses=errors(*_WEBHOOK_ERRORS))
async def delete_webhook(platform: AsPlatform, hook: OwnWebhook) -> Response:
    """Removes a webhook, and its undelivered events."""
    context = platform.deps.context
    await webhooks.remove(context.redis, hook, context.partitions)
    return Response(status_code=204)


@router.get(
    "/v1/webhooks/{id}/failures",
    response_model=platforms.Failures,
    responses=errors(*_WEBHOOK_ERRORS),
)
async def list_failures(platform: AsPlatform, hook: OwnWebhook) -> Response:
    """Undelivered events whose last attempt failed: the 100 most recent."""
    failures: list[Failure] = []
    for outbox in _outboxes(platform.deps.context, hook):
        failures += await outbox.failures(MAX_FAILURES_LISTED)
    failures.sort(key=lambda failure: failure.failed_ms, reverse=True)
    listed = [
        {
            **delivery._asdict(),
            "failed_at": format_time(failed_ms),
            "retry_at": None if retry_ms is None else format_time(max(retry_ms, failed_ms)),
        }
        for delivery, failed_ms, retry_ms in failures[:MAX_FAILURES_LISTED]
    ]
    return json_response({"failures": listed})


@router.post("/v1/webhooks/{id}/resend", responses=errors(*_WEBHOOK_ERRORS))
async def resend_failures(platform: AsPlatform, hook: OwnWebhook) -> platforms.Resent:
    """Tries every failure again now, those that were given up too."""
    counts = [await outbox.resend() for outbox in _outboxes(platform.deps.context, hook)]
    return platforms.Resent(resent=sum(counts))


def _outboxes(context: Context, hook: Webhook) -> list[Outbox]:
    return [hook.outbox(context.redis, partition) for partition in context.partitions]


async def _shown(context: Context, hook: Webhook) -> platforms.Webhook:
    counts = [await outbox.counts() for outbox in _outboxes(context, hook)]
    return platforms.Webhook(
        id=hook.id,
        url=hook.url,
        events=list(hook.events),
        created_at=format_time(hook.created_ms),
        undelivered=sum(undelivered for undelivered, _ in counts),
        failed=sum(failed for _, failed in counts),
    )
