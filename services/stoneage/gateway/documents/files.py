"""Every document, by its path."""

from collections.abc import Sequence
from pathlib import Path

import orjson
from fastapi import FastAPI

from stoneage.gameplay.rule_service import RuleService
from stoneage.gateway.documents.asyncapi import asyncapi
from stoneage.gateway.documents.models import schemas
from stoneage.gateway.documents.openapi import openapi
from stoneage.gateway.documents.page import page


def render(
    api: FastAPI, path_prefix: str, rule_services: Sequence[RuleService]
) -> dict[str, bytes]:
    known = schemas()
    routes = openapi(api, path_prefix, known)
    channels = asyncapi(api.version, path_prefix, rule_services, known)
    return {
        "/openapi.json": orjson.dumps(routes),
        "/asyncapi.json": orjson.dumps(channels),
        "/docs": page(routes, channels).encode(),
        "/docs.css": Path(__file__).with_name("docs.css").read_bytes(),
    }
