"""An API key's webhooks, and what could not be delivered to them."""

from typing import Annotated, Any

from fastapi import Depends, Path, Response

from stoneage.gateway.protocol.bodies import NewWebhook
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import AsPlatform, json_response, new_router
from stoneage.gateway.routes.described import described
from stoneage.history.times import format_time
from stoneage.network.addresses import plainly_private
from stoneage.runtime.context import Context, now_ms
from stoneage.store.platforms import webhooks
from stoneage.store.platforms.outbox import Failure, Outbox
from stoneage.store.platforms.webhooks import EVENT_TYPES, MAX_WEBHOOKS_A_KEY, Webhook

MAX_FAILURES_LISTED = 100

router = new_router("webhooks")


def _described(answer: str | None, *problems: ErrorCode) -> dict[str, Any]:
    return described(answer, *problems, ErrorCode.TOO_MANY_REQUESTS, by=["key"])


async def _own(platform: AsPlatform, webhook_id: Annotated[str, Path(alias="id")]) -> Webhook:
    hook = await webhooks.find(platform.deps.context.redis, platform.key, webhook_id)
    if hook is None:
        raise Problem(ErrorCode.NO_SUCH_WEBHOOK)
    return hook


Own = Annotated[Webhook, Depends(_own)]


@router.post(
    "/v1/webhooks",
    status_code=201,
    openapi_extra=_described(
        "RegisteredWebhook", ErrorCode.PRIVATE_ADDRESS, ErrorCode.TOO_MANY_WEBHOOKS
    ),
)
async def add_webhook(platform: AsPlatform, body: NewWebhook) -> Response:
    """Registers a URL for the key's games. The same URL again keeps its id and its secret."""
    context = platform.deps.context
    if not context.settings.webhooks_allow_private and plainly_private(body.url):
        raise Problem(ErrorCode.PRIVATE_ADDRESS)
    events = [each for each in EVENT_TYPES if each in body.events]
    hook = await webhooks.register(context.redis, platform.key, body.url, events, now_ms())
    if hook is None:
        raise Problem(ErrorCode.TOO_MANY_WEBHOOKS, f"A key may have {MAX_WEBHOOKS_A_KEY} webhooks.")
    secret = hook.secret(await context.secret())
    return json_response({**await _shown(context, hook), "secret": secret}, 201)


@router.get("/v1/webhooks", openapi_extra=_described("Webhooks"))
async def list_webhooks(platform: AsPlatform) -> Response:
    """The key's webhooks, and how much each is owed."""
    context = platform.deps.context
    hooks = await webhooks.of(context.redis, platform.key)
    return json_response({"webhooks": [await _shown(context, hook) for hook in hooks]})


@router.delete(
    "/v1/webhooks/{id}", status_code=204, openapi_extra=_described(None, ErrorCode.NO_SUCH_WEBHOOK)
)
async def delete_webhook(platform: AsPlatform, hook: Own) -> Response:
    """Removes a webhook, and all that it is still owed."""
    context = platform.deps.context
    await webhooks.remove(context.redis, hook, context.partitions)
    return Response(status_code=204)


@router.get(
    "/v1/webhooks/{id}/failures", openapi_extra=_described("Failures", ErrorCode.NO_SUCH_WEBHOOK)
)
async def list_failures(platform: AsPlatform, hook: Own) -> Response:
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


@router.post(
    "/v1/webhooks/{id}/resend", openapi_extra=_described("Resent", ErrorCode.NO_SUCH_WEBHOOK)
)
async def resend_failures(platform: AsPlatform, hook: Own) -> Response:
    """Tries every failure again now, those that were given up too."""
    counts = [await outbox.resend() for outbox in _outboxes(platform.deps.context, hook)]
    return json_response({"resent": sum(counts)})


def _outboxes(context: Context, hook: Webhook) -> list[Outbox]:
    return [hook.outbox(context.redis, partition) for partition in context.partitions]


async def _shown(context: Context, hook: Webhook) -> dict[str, Any]:
    counts = [await outbox.counts() for outbox in _outboxes(context, hook)]
    return {
        "id": hook.id,
        "url": hook.url,
        "events": hook.events,
        "created_at": format_time(hook.created_ms),
        "undelivered": sum(owed for owed, _ in counts),
        "failed": sum(failed for _, failed in counts),
    }
