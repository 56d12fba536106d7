"""The OpenAPI document: FastAPI's account of the routes, and what each says in `described`."""

from collections import defaultdict

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from stoneage.gateway.documents.models import PROBLEMS, Json, ref, used_by
from stoneage.gateway.protocol.errors import MEDIA_TYPE, ErrorCode, Problem
from stoneage.gateway.routes.described import FIELD
from stoneage.history.ids import GAME_ID_PATTERN
from stoneage.schemas.platforms import WEBHOOK_EVENTS

SUMMARY = (
    "Host the board game Stone Age. Every error is a problem document with a stable `code`. "
    "Later releases may add fields, routes and codes."
)
SIGNATURE_HEADERS = {
    "webhook-id": "The same for every attempt at one event.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": "`v1,` and the HMAC-SHA256 that Standard Webhooks specifies.",
}

_BEARERS = {
    "token": "A seat's token, or an open seat's invitation.",
    "key": "A platform's API key, from `stoneage keys add`.",
}
_RETRY_AFTER = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}


def openapi(api: FastAPI, path_prefix: str, known: dict[str, Json]) -> Json:
    document = get_openapi(
        title=api.title,
        version=api.version,
        description=SUMMARY,
        routes=api.routes,
        servers=[{"url": path_prefix or "/"}],
        separate_input_output_schemas=False,
    )
    del document["components"]
    for path, operations in document["paths"].items():
        for operation in operations.values():
            _complete(path, operation, known)
    for created in ("/v1/games", "/v1/webhooks"):
        _link(document["paths"], created)
    document["webhooks"] = {kind: _webhook(kind, known) for kind in WEBHOOK_EVENTS}
    document["components"] = {
        "schemas": used_by(document, known),
        "securitySchemes": {
            name: {"type": "http", "scheme": "bearer", "description": description}
            for name, description in _BEARERS.items()
        },
    }
    return document


def _complete(path: str, operation: Json, known: dict[str, Json]) -> None:
    told = operation.pop(FIELD)
    operation["operationId"] = operation["summary"].lower().replace(" ", "_")
    operation["security"] = [{} if who == "nobody" else {who: []} for who in told["by"]]
    for parameter in operation.get("parameters", ()):
        # A query or a header is left out; it is never null.
        schema = parameter["schema"]
        parameter["schema"] = schema.get("anyOf", [schema])[0]
        if parameter["in"] == "path" and path.startswith("/v1/games/"):
            parameter["schema"]["pattern"] = GAME_ID_PATTERN
    status = min(operation["responses"])
    success: Json = {"description": "Done."}
    if answer := told.get("answer"):
        content = {"application/json": {"schema": ref(answer)}}
        success = {"description": known[answer]["description"], "content": content}
    responses = {status: success, **told["also"]}
    if answer and status in told["also"]:
        both = success["content"] | responses[status]["content"]
        words = f"{success['description']} {responses[status]['description']}"
        responses[status] = {"description": words, "content": both}
    implied = [code.name for code in _implied(path, operation, told["by"])]
    operation["responses"] = responses | _problems([*implied, *told["problems"]])


def _implied(path: str, operation: Json, bearers: list[str]) -> list[ErrorCode]:
    codes = []
    if path.startswith("/v1/games/"):
        codes += [ErrorCode.BAD_TOKEN, ErrorCode.BAD_KEY, ErrorCode.NOT_YOUR_GAME]
        codes += [ErrorCode.NO_SUCH_GAME, ErrorCode.TOO_MANY_REQUESTS]
    if "{id}" in path:
        codes.append(ErrorCode.NOT_FOUND)
    if "key" in bearers:
        codes.append(ErrorCode.BAD_KEY)
    if "requestBody" in operation:
        codes += [ErrorCode.TOO_LARGE, ErrorCode.TOO_DEEP, ErrorCode.MALFORMED]
    if any(parameter["in"] != "path" for parameter in operation.get("parameters", ())):
        codes.append(ErrorCode.MALFORMED)
    return [*codes, ErrorCode.INTERNAL_ERROR, ErrorCode.UNAVAILABLE]


def _problems(names: list[str]) -> Json:
    by_status: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for name in names:
        problem = Problem(PROBLEMS[name])
        by_status[problem.status][name.lower()] = problem.detail
    responses: Json = {}
    for status, codes in sorted(by_status.items()):
        schema = {"allOf": [ref("Problem"), {"properties": {"code": {"enum": list(codes)}}}]}
        responses[str(status)] = {
            "description": "\n".join(f"- `{code}`: {detail}" for code, detail in codes.items()),
            "content": {MEDIA_TYPE: {"schema": schema}},
            **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
        }
    return responses


def _link(paths: Json, created: str) -> None:
    """What can be done with a thing that has just been created."""
    paths[created]["post"]["responses"]["201"]["links"] = {
        operation["operationId"]: {
            "operationId": operation["operationId"],
            "parameters": {"id": "$response.body#/id"},
        }
        for path, operations in paths.items()
        if path.startswith(f"{created}/")
        for operation in operations.values()
    }


def _webhook(kind: str, known: dict[str, Json]) -> Json:
    name = WEBHOOK_EVENTS[kind].__name__
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    operation = {
        "operationId": kind.replace(".", "_"),
        "description": known[name]["description"],
        "parameters": [
            {"name": each, "description": words, **header}
            for each, words in SIGNATURE_HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": ref(name)}}},
        "responses": {"2XX": {"description": "Delivered. Any other answer is retried."}},
    }
    return {"post": operation}
