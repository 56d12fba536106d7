"""The server itself: its health, its metrics, and what a client needs to know of it."""

from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from stoneage.catalog import NEEDED_TO_PLAY
from stoneage.gateway.access.proxies import PEER
from stoneage.gateway.protocol.bodies import BOT_LEVELS
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import (
    dependencies_of,
    new_router,
)
from stoneage.gateway.routes.responses import (
    errors,
)
from stoneage.runtime.context import now_ms
from stoneage.schemas import answers
from stoneage.store.deployment import registry, signing_keys
from stoneage.store.deployment.reachability import ping_partitions
from stoneage.views.components import components

router = new_router("server")


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses=errors())
async def healthz(request: Request) -> answers.Health:
    """200 while this process makes progress, whatever Redis and the other services do."""
    if stalled := dependencies_of(request).context.health.stalled():
        names = ", ".join(sorted({service for service, _ in stalled}))
        raise Problem(ErrorCode.UNAVAILABLE, f"Making no progress: {names}.")
    return answers.Health(status="ok")


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", responses=errors())
async def readyz(request: Request) -> answers.Health:
    """200 when a game can be played."""
    context = dependencies_of(request).context
    membership = await registry.membership(context.redis)
    await ping_partitions(context.redis, membership.partitions)
    if missing := membership.missing(NEEDED_TO_PLAY, now_ms()):
        raise Problem(ErrorCode.UNAVAILABLE, f"Not running: {', '.join(missing)}.")
    return answers.Health(status="ok")


@router.get("/metrics", response_class=PlainTextResponse, responses=errors())
async def metrics() -> Response:
    """Prometheus metrics of this process."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@router.get("/v1/server", responses=errors())
async def server(request: Request) -> answers.ServerFacts:
    """What a client needs to know before it creates a game."""
    context = dependencies_of(request).context
    settings = context.settings
    return answers.ServerFacts(
        version=request.app.version,
        bots=list(BOT_LEVELS),
        public_url=settings.public_url and settings.public_url.rstrip("/"),
        accounts=context.has_database,
        sign_up=context.has_database and settings.takes_sign_ups,
        shortest_password=settings.shortest_password,
        provider=settings.oidc_issuer
        and (settings.oidc_name or urlsplit(settings.oidc_issuer).hostname),
        mail=context.has_database and settings.smtp_url is not None,
        keys_only=settings.keys_only,
        embed_origins=list(settings.embed_origins),
    )


@router.get("/v1/connection", responses=errors())
async def connection(request: Request) -> answers.Connection:
    """How this server sees the caller, for checking a proxy."""
    client = request.scope["client"]
    named = ",".join(request.headers.getlist("x-forwarded-for")).split(",")
    return answers.Connection(
        address=client[0],
        port=client[1],
        forwarded=client != request.scope[PEER],
        forwarded_for=[each.strip() for each in named if each.strip()],
    )


@router.get("/v1/components", response_model_exclude_unset=True, responses=errors())
async def pieces() -> answers.Components:
    """The cards and buildings, the goods' values, each refusal's sentence, and the house rules."""
    return answers.Components.model_validate(components())


@router.get("/v1/signing-keys", responses=errors())
async def public_keys(request: Request) -> answers.SigningKeys:
    """Every public key that this server has signed games with."""
    keys = await signing_keys.published(dependencies_of(request).context.redis)
    return answers.SigningKeys.model_validate({"keys": keys})
