"""Sending what is in the outboxes. Each has a worker task, so a dead receiver delays no other."""

import asyncio
import base64
import hmac
import importlib
import random
from typing import TYPE_CHECKING

import orjson
from prometheus_client import Counter

from stoneage.observability.logs import error_fields, logger
from stoneage.observability.tasks import spawn
from stoneage.runtime.context import Context, now_ms
from stoneage.runtime.waiting import wait_for
from stoneage.store.platforms import webhooks
from stoneage.store.platforms.outbox import Delivery, Failure, Outbox, due_outboxes
from stoneage.store.platforms.webhooks import Webhook
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import Outage

if TYPE_CHECKING:
    from stoneage.network.sender import Sender

# Attempts under way for one outbox.
AT_ONCE = 8
ATTEMPT_SECONDS = 10
LEASE_MS = (ATTEMPT_SECONDS + 5) * 1000
# The wait after the first failure, the second, and so on: a day in all.
RETRY_SECONDS = (1, 3, 10, 30, 120, 600, 1_800, 3_600, 7_200, 14_400, 28_800, 30_000)
# A worker keeps its connections this long after its last delivery.
LINGER_SECONDS = 3.0
DRAIN_SECONDS = 1.0

ATTEMPTS = Counter("stoneage_webhook_attempts", "Attempts to deliver a webhook.", ["outcome"])


class Dispatcher:
    def __init__(self, context: Context) -> None:
        self._context = context
        # Each worker, and the event that wakes it.
        self._workers: dict[Outbox, tuple[asyncio.Task[None], asyncio.Event]] = {}
        self._stopping = False
        self._log = logger("webhooks")
        self._outage = Outage("webhooks")

    async def poll(self) -> None:
        for partition in self._context.partitions:
            for outbox in await due_outboxes(self._context.redis, partition, now_ms()):
                self.wake(outbox)

    def wake(self, outbox: Outbox) -> None:
        if outbox not in self._workers and not self._stopping:
            woken = asyncio.Event()
            self._workers[outbox] = spawn("webhooks", "outbox", self._work(outbox, woken)), woken
        if outbox in self._workers:
            self._workers[outbox][1].set()

    async def stop(self) -> None:
        """Waits a moment for attempts under way. The others are retried when their lease ends."""
        self._stopping = True
        for outbox in self._workers:
            self.wake(outbox)
        if tasks := [task for task, _ in self._workers.values()]:
            await asyncio.wait(tasks, timeout=DRAIN_SECONDS)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, outbox: Outbox, woken: asyncio.Event) -> None:
        try:
            # The HTTP library and the certificates are slow to load, and not needed to start.
            module = await asyncio.to_thread(importlib.import_module, "stoneage.network.sender")
            async with module.Sender(self._context.settings.webhooks_allow_private) as sender:
                await self._drain(outbox, woken, sender)
        except* RedisUnavailableError as errors:
            self._outage.note(RedisUnavailableError(str(errors.exceptions[0])))
        except* Exception as errors:
            self._log.error("a delivery worker failed", **error_fields(errors.exceptions[0]))
        finally:
            del self._workers[outbox]

    async def _drain(self, outbox: Outbox, woken: asyncio.Event, sender: "Sender") -> None:
        sending: set[asyncio.Task[None]] = set()

        def sent(task: asyncio.Task[None]) -> None:
            sending.discard(task)
            woken.set()

        async with asyncio.TaskGroup() as group:
            while (await wait_for(woken, LINGER_SECONDS) or sending) and not self._stopping:
                woken.clear()
                room = AT_ONCE - len(sending)
                if not room or not (claimed := await outbox.claim(room, now_ms(), LEASE_MS)):
                    continue
                hook = await webhooks.find(outbox.redis, outbox.owner, outbox.webhook)
                if hook is None:
                    await outbox.discard()
                    return
                for delivery in claimed:
                    task = group.create_task(self._attempt(outbox, hook, delivery, sender))
                    task.add_done_callback(sent)
                    sending.add(task)

    async def _attempt(
        self, outbox: Outbox, hook: Webhook, delivery: Delivery, sender: "Sender"
    ) -> None:
        body = orjson.dumps(delivery.payload)
        headers = signature_headers(
            hook.signing_key(await self._context.secret()), delivery.id, body
        )
        error = await sender.post(hook.url, headers, body, ATTEMPT_SECONDS)
        # The URL is not logged, because it may hold a secret of the platform's.
        data = delivery.payload["data"]
        about = {"game": data["game"], "seq": data["seq"], "webhook": hook.id}
        if error is None:
            ATTEMPTS.labels("delivered").inc()
            if self._context.settings.log_moves:
                self._log.info("delivered", **about)
            await outbox.delivered(delivery)
            return
        failure = failure_of(delivery, error, now_ms())
        ATTEMPTS.labels("failed" if failure.retry_ms else "given_up").inc()
        if failure.retry_ms is None:
            self._log.warning("a delivery was given up", cause=error, **about)
        await outbox.failed(failure)


def failure_of(delivery: Delivery, error: str, at_ms: int) -> Failure:
    retry_ms = None
    if delivery.attempts < len(RETRY_SECONDS):
        retry_ms = at_ms + int(RETRY_SECONDS[delivery.attempts] * random.uniform(900, 1100))
    return Failure(delivery._replace(attempts=delivery.attempts + 1, error=error), at_ms, retry_ms)


def signature_headers(key: bytes, message_id: str, body: bytes) -> dict[str, str]:
    """The headers of Standard Webhooks."""
    timestamp = str(now_ms() // 1000)
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
