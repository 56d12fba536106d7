"""The ASGI application: routes, errors, and the headers on every answer."""

import re
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stoneage.gateway.live.sockets import Socket
from stoneage.gateway.pages import add_pages
from stoneage.gateway.parts import Parts
from stoneage.gateway.problems import Problem, Trouble, malformed
from stoneage.gateway.routes import games, history, play, seats, server
from stoneage.runtime.outage import Outage
from stoneage.runtime.settings import Settings
from stoneage.store.archive import ArchiveError
from stoneage.store.errors import RedisAwayError

_SOCKET_PATH = re.compile(r"/v1/games/([^/]+)/ws")


def build(parts: Parts) -> ASGIApp:
    settings = parts.context.settings
    prefix, headers = settings.path_prefix, _headers(settings)
    api = _fastapi(parts)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # A proxy may pass the prefix on, or strip it.
        path = scope["path"]
        if path == prefix or path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix) or "/"
        scope.update(root_path=prefix, path=prefix + path)
        if scope["type"] == "websocket":
            found = _SOCKET_PATH.fullmatch(path)
            await Socket(parts, found[1] if found else "", scope, receive, send).serve()
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = {name for name, _ in message["headers"]}
                # Files are checked against their ETag; anything else may be for one seat only.
                caching = b"no-cache" if path.startswith("/static/") else b"no-store"
                added = (*headers, (b"cache-control", caching))
                message["headers"] = [*message["headers"], *[h for h in added if h[0] not in own]]
            await send(message)

        await api(scope, receive, send_with_headers)

    return app


def _fastapi(parts: Parts) -> FastAPI:
    api = FastAPI(
        title="stoneage",
        version=version("stoneage"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    api.state.parts = parts
    for module in (play, games, seats, history, server):
        api.include_router(module.router)
    add_pages(api, parts.context.settings.path_prefix)
    outage = Outage("gateway")

    async def answer(_: Request, error: Exception) -> Response:
        if isinstance(error, RedisAwayError):
            outage.note(error)
        response = _problem_for(error).response()
        if isinstance(error, HTTPException):
            response.headers.update(error.headers or {})
        return response

    known = (Problem, RequestValidationError, HTTPException, RedisAwayError, ArchiveError)
    for kind in (*known, Exception):
        api.add_exception_handler(kind, answer)
    return api


def _problem_for(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case RequestValidationError():
            return malformed(error.errors())
        case RedisAwayError():
            return Problem(Trouble.UNAVAILABLE)
        case ArchiveError():
            return Problem(Trouble.UNAVAILABLE, "The archive cannot be read.", retry_after=5)
        case HTTPException(status_code=405):
            return Problem(Trouble.METHOD_NOT_ALLOWED)
        case HTTPException():
            return Problem(Trouble.NOT_FOUND)
    return Problem(Trouble.INTERNAL_ERROR)


def _headers(settings: Settings) -> list[tuple[bytes, bytes]]:
    policy = (
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'self'",
        "form-action 'self'",
        "require-trusted-types-for 'script'",
        " ".join(("frame-ancestors", "'self'", *settings.embed_origins)),
    )
    return [
        (b"content-security-policy", "; ".join(policy).encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"no-referrer"),
    ]
