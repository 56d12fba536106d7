"""The webhooks that each API key has registered. Their secrets are derived, and never stored."""

import base64
import hmac
import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import orjson

from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.platforms.outbox import Outbox
from stoneage.store.redis.client import Redis, pairs
from stoneage.store.redis.functions import FunctionCall

MAX_WEBHOOKS_A_KEY = 10

EventType = Literal["game.started", "game.turn", "game.ended"]
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)


class Webhook(NamedTuple):
    owner: str
    url: str
    id: str
    events: Sequence[str]
    created_ms: int

    def signing_key(self, server_secret: bytes) -> bytes:
        return hmac.digest(server_secret, f"webhook {self.id}".encode(), "sha256")

    def secret(self, server_secret: bytes) -> str:
        """The signing key in the form that Standard Webhooks specifies."""
        return f"whsec_{base64.b64encode(self.signing_key(server_secret)).decode()}"

    def outbox(self, redis: Redis, partition: int) -> Outbox:
        return Outbox(redis, partition, self.owner, self.id)


async def register(
    redis: Redis, owner: str, url: str, events: Sequence[str], now_ms: int
) -> Webhook | None:
    """A URL that is already registered keeps its id. None if the key has too many webhooks."""
    call = FunctionCall("register_webhook")
    command = call.command(
        webhooks=call.key(_key(owner)),
        url=url,
        events=list(events),
        new_id=f"wh_{secrets.token_hex(12)}",
        now_ms=now_ms,
        max_webhooks=MAX_WEBHOOKS_A_KEY,
    )
    stored = await redis.call(META, *command)
    return Webhook(owner, url, **orjson.loads(stored)) if stored else None


async def of(redis: Redis, owner: str) -> list[Webhook]:
    """The oldest first."""
    found = pairs(await redis.call(META, "HGETALL", _key(owner)))
    hooks = [Webhook(owner, url.decode(), **orjson.loads(text)) for url, text in found.items()]
    return sorted(hooks, key=lambda hook: hook.created_ms)


async def find(redis: Redis, owner: str, webhook_id: str) -> Webhook | None:
    return next((hook for hook in await of(redis, owner) if hook.id == webhook_id), None)


async def remove(redis: Redis, hook: Webhook, partitions: range) -> None:
    await redis.call(META, "HDEL", _key(hook.owner), hook.url)
    for partition in partitions:
        await hook.outbox(redis, partition).discard()


def _key(owner: str) -> str:
    return keys_of(META).named(f"webhooks:{owner}")
