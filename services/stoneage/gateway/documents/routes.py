"""Serves the documents that describe the API."""

import asyncio
from collections.abc import Sequence
from functools import cache

import orjson
from fastapi import FastAPI, Request, Response

from stoneage.config.settings import Settings
from stoneage.gameplay.rule_service import RuleService
from stoneage.gateway.documents.asyncapi import asyncapi
from stoneage.gateway.documents.openapi import openapi
from stoneage.gateway.documents.swagger import add_swagger_ui


def add_documents(api: FastAPI, settings: Settings, rule_services: Sequence[RuleService]) -> None:
    """Writing them would hold up every game, so it is done in a thread, once, when first asked."""
    prefix, writing = settings.path_prefix, asyncio.Lock()

    @cache
    def written() -> dict[str, bytes]:
        return {
            "/openapi.json": orjson.dumps(openapi(api)),
            "/asyncapi.json": orjson.dumps(asyncapi(api.version, prefix, rule_services)),
        }

    async def document(request: Request) -> Response:
        async with writing:
            documents = await asyncio.to_thread(written)
        path = request.scope["path"].removeprefix(prefix)
        return Response(documents[path], media_type="application/json")

    for path in ("/openapi.json", "/asyncapi.json"):
        api.add_route(path, document, include_in_schema=False)
    add_swagger_ui(api, settings)
