"""Audit verifies and signs each ended game, and later moves it from Redis to the archive."""

from collections.abc import Sequence

from stoneage.audit.archiving import Archiver
from stoneage.audit.signing import audit, current_signer
from stoneage.messaging.service import Service
from stoneage.runtime.context import Context
from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import StreamEntry, acknowledge

PUBLISH_EVERY_SECONDS = 5.0


def create(context: Context) -> Service:
    service, archiver = Service(context, "audit"), Archiver(context)

    async def handle(partition: int, messages: Sequence[StreamEntry]) -> None:
        for message in messages:
            await audit(context, message.game)
            # A game's last commit comes at once. The table's reminder, with no commit, comes when
            # it is time to archive, and again and again until the game has left Redis.
            if not message.commit:
                archiver.want(message.game)
            await acknowledge(context.redis, partition, service.name, [message])
            # A batch of whole games takes long enough to look like a stall.
            context.health.beat(service.name, keys_of(partition).inbox(service.name))

    async def publish_key() -> None:
        await current_signer(context)

    service.on_inbox(handle)
    service.every(PUBLISH_EVERY_SECONDS, publish_key)
    service.every(0, archiver.move_some)
    return service
