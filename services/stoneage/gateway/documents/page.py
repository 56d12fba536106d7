"""Both documents as one page of plain HTML: it needs no script, and nothing from elsewhere."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from html import escape

from stoneage.gateway.documents.models import Json

_BOUNDS = {
    "minimum": "from {}",
    "maximum": "up to {}",
    "exclusiveMaximum": "below {}",
    "minLength": "length from {}",
    "maxLength": "length up to {}",
    "minItems": "at least {}",
    "maxItems": "at most {}",
}
_BEARERS = {"": "none", "token": "a token", "key": "an API key"}


def page(routes: Json, channels: Json) -> str:
    known = dict(
        sorted((channels["components"]["schemas"] | routes["components"]["schemas"]).items())
    )
    sections: defaultdict[str, list[str]] = defaultdict(list)
    for path, operations in routes["paths"].items():
        for method, operation in operations.items():
            sections[operation["tags"][0]].append(_route(method, path, operation, known))
    sections["channels"] = [_channel(name, channels, known) for name in channels["channels"]]
    sections["models"] = [_model(name, schema, known) for name, schema in known.items()]
    links = [f'<a href="#{name}">{name.capitalize()}</a>' for name in sections]
    links += [f'<a href="{name}">{name}</a>' for name in ("openapi.json", "asyncapi.json")]
    body = "".join(
        f'<section id="{name}"><h2>{name.capitalize()}</h2>{"".join(deps)}</section>'
        for name, deps in sections.items()
    )
    title = escape(f"stoneage API {routes['info']['version']}")
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{title}</title><link rel="icon" href="static/art/icon.svg">'
        f'<link rel="stylesheet" href="docs.css"></head><body><nav>{"".join(links)}</nav>'
        f"<main><h1>{title}</h1><p>{_words(routes['info']['description'], known)}</p>{body}</main>"
        "</body></html>"
    )


def _route(method: str, path: str, operation: Json, known: Collection[str]) -> str:
    bearers = ", or ".join(_BEARERS["".join(each)] for each in operation["security"])
    rows = [
        (f"<code>{escape(each['name'])}</code> in the {each['in']}", _type(each["schema"]), words)
        for each in operation.get("parameters", ())
        for words in [_words(each.get("description", ""), known)]
    ]
    if body := operation.get("requestBody"):
        rows.append(("body", _content(body), ""))
    answers = [
        (status, _content(answer), _words(answer["description"], known))
        for status, answer in operation["responses"].items()
    ]
    return (
        f'<details id="{operation["operationId"]}"><summary><b class="{method}">{method.upper()}'
        f"</b> <code>{escape(path)}</code> <span>{_words(operation['description'], ())}</span>"
        f"</summary><p>Bearer: {bearers}.</p>{_table(rows)}{_table(answers)}</details>"
    )


def _channel(name: str, channels: Json, known: Collection[str]) -> str:
    channel = channels["channels"][name]
    rows = [
        (
            title.replace("_", " "),
            ", ".join(map(_type, operation["messages"])),
            _words(operation.get("description", ""), known),
        )
        for title, operation in channels["operations"].items()
        if operation["channel"]["$ref"] == f"#/channels/{name}"
    ]
    return (
        f"<details><summary><code>{escape(channel['address'] or name)}</code> "
        f"<span>{_words(channel['description'], ())}</span></summary>{_table(rows)}</details>"
    )


def _model(name: str, schema: Json, known: Collection[str]) -> str:
    rows = [
        (
            f"<code>{field}</code>{'' if field in schema['required'] else ' <i>optional</i>'}",
            _type(inner),
            _words(inner.get("description", ""), known),
        )
        for field, inner in schema["properties"].items()
    ]
    words = _words(schema.get("description", ""), known)
    return f'<article id="{name}"><h3>{name}</h3><p>{words}</p>{_table(rows)}</article>'


def _content(message: Json) -> str:
    return " or ".join(
        _type(each["schema"]) if media_type.endswith(("/json", "+json")) else escape(media_type)
        for media_type, each in message.get("content", {}).items()
    )


def _type(schema: Json) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "$ref" in schema:
        return _link(schema["$ref"].rpartition("/")[2])
    if "allOf" in schema:
        return _type(schema["allOf"][0])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(_type, choices))
    if values := [schema["const"]] if "const" in schema else schema.get("enum"):
        return " | ".join(f"<code>{escape(json.dumps(value))}</code>" for value in values)
    kind = schema.get("format", schema["type"])
    if "contentSchema" in schema:
        kind = f"{_type(schema['contentSchema'])} as JSON text"
    elif kind == "array":
        kind = f"[{_type(schema['items'])}]"
    elif kind == "object":
        names = _type(schema.get("propertyNames", {"type": "string"}))
        kind = f"{{{names}: {_type(schema['additionalProperties'])}}}"
    bounds = ", ".join(_bounds(schema))
    return f"{kind} <i>{bounds}</i>" if bounds else str(kind)


def _bounds(schema: Json) -> Iterator[str]:
    return (words.format(int(schema[name])) for name, words in _BOUNDS.items() if name in schema)


def _words(text: str, known: Collection[str]) -> str:
    def code(found: re.Match[str]) -> str:
        return _link(found[1]) if found[1] in known else f"<code>{found[1]}</code>"

    marked = re.sub(r"`([^`]+)`", code, escape(text, quote=False))
    return marked.removeprefix("- ").replace("\n- ", "<br>")


def _link(name: str) -> str:
    return f'<a href="#{name}">{name}</a>'


def _table(rows: Iterable[tuple[str, str, str]]) -> str:
    cells = "".join(
        f'<tr><th scope="row">{name}</th><td>{kind}</td><td>{words}</td></tr>'
        for name, kind, words in rows
    )
    return f"<table>{cells}</table>" if cells else ""
