"""The server itself: its health, its metrics, and what a client needs to know of it."""

from importlib.metadata import version

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from stoneage.catalog import NEEDED_TO_PLAY
from stoneage.gateway.protocol.bodies import BOT_LEVELS
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import dependencies_of, json_response, new_router
from stoneage.gateway.routes.described import described, text_answer
from stoneage.runtime.context import now_ms
from stoneage.store.deployment import registry, signing_keys
from stoneage.store.deployment.reachability import ping_partitions
from stoneage.views.components import components

router = new_router("server")


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", openapi_extra=described("Health"))
async def healthz(request: Request) -> Response:
    """200 while this process makes progress, whatever Redis and the other services do."""
    if stalled := dependencies_of(request).context.health.stalled():
        names = ", ".join(sorted({service for service, _ in stalled}))
        raise Problem(ErrorCode.UNAVAILABLE, f"Making no progress: {names}.")
    return json_response({"status": "ok"})


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", openapi_extra=described("Health"))
async def readyz(request: Request) -> Response:
    """200 when a game can be played."""
    context = dependencies_of(request).context
    membership = await registry.membership(context.redis)
    await ping_partitions(context.redis, membership.partitions)
    if missing := membership.missing(NEEDED_TO_PLAY, now_ms()):
        raise Problem(ErrorCode.UNAVAILABLE, f"Not running: {', '.join(missing)}.")
    return json_response({"status": "ok"})


@router.get(
    "/metrics",
    openapi_extra=described(None, also={"200": text_answer("The metrics.", "text/plain")}),
)
async def metrics() -> Response:
    """Prometheus metrics of this process."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@router.get("/v1/server", openapi_extra=described("ServerFacts"))
async def server(request: Request) -> Response:
    """What a client needs to know before it creates a game."""
    settings = dependencies_of(request).context.settings
    return json_response(
        {
            "version": version("stoneage"),
            "bots": BOT_LEVELS,
            "public_url": settings.public_url and settings.public_url.rstrip("/"),
            "keys_only": settings.keys_only,
            "embed_origins": settings.embed_origins,
        }
    )


@router.get("/v1/components", openapi_extra=described("Components"))
async def pieces() -> Response:
    """The cards and buildings, the goods' values, and the sentence of each refusal."""
    return json_response(components())


@router.get("/v1/signing-keys", openapi_extra=described("SigningKeys"))
async def public_keys(request: Request) -> Response:
    """Every public key that this server has signed games with."""
    return json_response(
        {"keys": await signing_keys.published(dependencies_of(request).context.redis)}
    )
