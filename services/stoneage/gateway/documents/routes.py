"""The documents that describe the API. Each is made when it is first asked for, and kept."""

import asyncio
from collections.abc import Sequence
from functools import cache

from fastapi import FastAPI, Request, Response

from stoneage.gameplay.rule_service import RuleService

_MEDIA_TYPES = {
    "/openapi.json": "application/json",
    "/asyncapi.json": "application/json",
    "/docs": "text/html",
    "/docs.css": "text/css",
}


def add_documents(api: FastAPI, path_prefix: str, rule_services: Sequence[RuleService]) -> None:
    making = asyncio.Lock()

    @cache
    def files() -> dict[str, bytes]:
        from stoneage.gateway.documents.files import render  # Slow, and not needed to start.

        return render(api, path_prefix, rule_services)

    async def document(request: Request) -> Response:
        path = request.scope["path"].removeprefix(path_prefix)
        async with making:
            made = await asyncio.to_thread(files)
        return Response(made[path], media_type=_MEDIA_TYPES[path])

    for path in _MEDIA_TYPES:
        api.add_route(path, document, include_in_schema=False)
