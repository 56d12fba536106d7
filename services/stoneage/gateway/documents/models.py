"""The JSON Schema of every model, for both documents."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from stoneage.gateway.protocol import bodies
from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.rules.refusals import Refusal
from stoneage.schemas import answers, messages, platforms, view
from stoneage.schemas.base import Schema

Json = dict[str, Any]

PROBLEMS: dict[str, ErrorCode | Refusal] = {kind.name: kind for kind in (*ErrorCode, *Refusal)}

_REFERENCE = "#/components/schemas/"


class _NoTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def ref(name: str) -> Json:
    return {"$ref": f"{_REFERENCE}{name}"}


def schemas() -> dict[str, Json]:
    models: list[type[BaseModel]] = [
        model
        for module in (bodies, answers, view, platforms, messages)
        for model in vars(module).values()
        if isinstance(model, type) and issubclass(model, (Schema, bodies.Body))
    ]
    _, found = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)],
        ref_template=f"{_REFERENCE}{{model}}",
        schema_generator=_NoTitles,
    )
    known: dict[str, Json] = found["$defs"]
    for schema in known.values():
        # A tag has a default for the code's sake, and must be there on the wire.
        tags = [name for name, field in schema["properties"].items() if "const" in field]
        schema["required"] = list(dict.fromkeys([*tags, *schema.get("required", ())]))
    known["Problem"]["properties"]["code"]["enum"] = [name.lower() for name in PROBLEMS]
    return known


def used_by(document: Any, known: dict[str, Json]) -> dict[str, Json]:
    """The schemas that a document refers to, directly or not."""
    used: dict[str, Json] = {}
    waiting = list(_references(document))
    while waiting:
        if (name := waiting.pop()) not in used:
            used[name] = known[name]
            waiting += _references(known[name])
    return dict(sorted(used.items()))


def _references(node: Any) -> Iterator[str]:
    if isinstance(node, str) and node.startswith(_REFERENCE):
        yield node.removeprefix(_REFERENCE)
    elif isinstance(node, (dict, list)):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from _references(inner)
