"""Webhooks tell platforms what happened in the games that their API keys created."""

from collections.abc import Sequence

from stoneage.runtime.context import Context
from stoneage.runtime.service import Service
from stoneage.store.inbox import Message, acknowledgement


def create(context: Context) -> Service:
    service = Service(context, "webhooks")

    async def handle(partition: int, messages: Sequence[Message]) -> None:
        await context.redis.pipeline(partition, acknowledgement(partition, service.name, messages))

    service.on_inbox(handle)
    return service
