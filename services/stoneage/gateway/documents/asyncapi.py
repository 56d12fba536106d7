"""The AsyncAPI document: the WebSocket, the streams in Redis, and webhooks."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import BaseModel

from stoneage.catalog import INBOXES
from stoneage.gameplay.rule_service import RuleService
from stoneage.gateway.documents.models import Json, ref, used_by
from stoneage.gateway.documents.openapi import SIGNATURE_HEADERS
from stoneage.gateway.protocol.bodies import Hello, Moving
from stoneage.schemas.messages import SOCKET_MESSAGES, FeedEntry, InboxEntry, Ping
from stoneage.schemas.platforms import WEBHOOK_EVENTS
from stoneage.store.queues.addresses import FEED_ADDRESS, inbox_address

Models = Iterable[type[BaseModel]]

_TAG = {"tag": {"description": "The partition, as a hash tag.", "examples": ["{p0}", "{p1}"]}}
_OTHER_INBOXES = {
    "table": "Requests to create, join, resign, abort and the like, and its own reminders.",
    "bots": "Commits that open a bot's decision, clocks that have run out, and requests for hints.",
    "audit": "Each game's last commit.",
    "webhooks": "Of a key's game: its start, commits that leave a person to move, and its end.",
    "projection": "Requests to make a game's view again.",
}


def asyncapi(
    version: str, path_prefix: str, rule_services: Sequence[RuleService], known: dict[str, Json]
) -> Json:
    spec = _Spec(known)
    spec.channel(
        "socket",
        f"{path_prefix}/v1/games/{{id}}/ws",
        "A game's WebSocket. Send `Hello` first; after a reconnect, resend any unanswered move.",
        {"id": {"description": "The game's id."}},
    )
    spec.operation("gateway_receives", "receive", "socket", (Hello, Moving, Ping))
    spec.operation("gateway_sends", "send", "socket", SOCKET_MESSAGES)

    spec.channel("webhook", None, "A POST to each URL that the game's API key has registered.")
    spec.operation("webhooks_send", "send", "webhook", WEBHOOK_EVENTS.values())
    for model in WEBHOOK_EVENTS.values():
        spec.messages[model.__name__]["headers"] = _signature_headers()

    spec.channel("feed", FEED_ADDRESS, "A Redis stream of every commit, for anyone to read.", _TAG)
    spec.operation("projection_reads_feed", "receive", "feed", [FeedEntry])
    spec.operation("table_commits", "send", "feed", [FeedEntry])
    duties: dict[str, RuleService] = {service.name: service for service in rule_services}
    for name in INBOXES:
        inbox = f"{name}_inbox"
        words = _OTHER_INBOXES.get(name, "Moves, and the commits that hand a game to this service.")
        spec.channel(inbox, inbox_address(name), f"An internal Redis stream. {words}", _TAG)
        consumes = spec.operation(f"{name}_reads_inbox", "receive", inbox, [InboxEntry])
        if service := duties.get(name):
            _declare(consumes, "x-events", "It is handed a game by", service.consumes)
            _declare(consumes, "x-moves", "It takes the moves", service.moves)
            emits = spec.operation(f"{name}_commits", "send", "feed", [FeedEntry])
            _declare(emits, "x-events", "Its commits hold", service.emits)

    document = {
        "asyncapi": "3.0.0",
        "info": {"title": "stoneage", "version": version},
        "defaultContentType": "application/json",
        "channels": spec.channels,
        "operations": spec.operations,
        "components": {"messages": spec.messages},
    }
    used = used_by(document, known)
    return {**document, "components": {"messages": spec.messages, "schemas": _plain(used)}}


class _Spec:
    def __init__(self, known: dict[str, Json]) -> None:
        self.channels: Json = {}
        self.operations: Json = {}
        self.messages: Json = {}
        self._known = known

    def channel(
        self, name: str, address: str | None, description: str, parameters: Json | None = None
    ) -> None:
        self.channels[name] = {"address": address, "description": description, "messages": {}}
        if parameters:
            self.channels[name]["parameters"] = parameters

    def operation(self, name: str, action: str, channel: str, models: Models) -> Json:
        names = [model.__name__ for model in models]
        for each in names:
            summary = self._known[each]["description"]
            self.messages[each] = {"name": each, "summary": summary, "payload": ref(each)}
            self.channels[channel]["messages"][each] = {"$ref": f"#/components/messages/{each}"}
        operation = self.operations[name] = {
            "action": action,
            "channel": {"$ref": f"#/channels/{channel}"},
            "messages": [{"$ref": f"#/channels/{channel}/messages/{each}"} for each in names],
        }
        return operation


def _declare(operation: Json, field: str, lead: str, models: Models) -> None:
    if names := [model.__name__ for model in models]:
        operation[field] = [ref(name) for name in names]
        sentence = f"{lead} {', '.join(f'`{name}`' for name in names)}."
        operation["description"] = f"{operation.get('description', '')} {sentence}".strip()


def _signature_headers() -> Json:
    fields = {
        name: {"type": "string", "description": words} for name, words in SIGNATURE_HEADERS.items()
    }
    return {"type": "object", "properties": fields, "required": list(fields)}


def _plain(node: Any) -> Any:
    """Without OpenAPI's `discriminator`, which is something else in AsyncAPI."""
    if isinstance(node, dict):
        return {name: _plain(inner) for name, inner in node.items() if name != "discriminator"}
    return [_plain(inner) for inner in node] if isinstance(node, list) else node
