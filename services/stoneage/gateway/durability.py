"""Making sure that a commit would survive a crash or a failover, before anyone is told so."""

import asyncio
from typing import NamedTuple

from stoneage.gateway.batcher import Batcher
from stoneage.history.ids import partition_of
from stoneage.runtime.context import Context
from stoneage.store.keys import keys_of
from stoneage.store.redis import functions
from stoneage.store.redis.client import Command
from stoneage.store.redis.server_info import Node

REPLICA_WAIT_MS = 1_000
# With `appendfsync everysec`, a write can take two seconds to reach the disk.
DISK_WAIT_MS = 2_000


class Receipt(NamedTuple):
    game: str
    seq: int
    hash: str


class Durability:
    """One Redis with `appendfsync always` says nothing before the disk has it, and needs no more.

    Otherwise the commit is looked up on the primary, a write is made behind it, and that write is
    waited for: WAIT covers only the writes of its own connection, and all that came before them.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._batcher = Batcher(self._confirm)
        # These may have failed over since, so what was heard may be of another history.
        self._once_replicated: set[int] = set()

    async def holds(self, receipt: Receipt) -> bool:
        partition = partition_of(receipt.game)
        node = await self._context.nodes.of(partition)
        if node.replicated or self._replicas(node):
            self._once_replicated.add(partition)
        if partition not in self._once_replicated and not node.must_wait_for_disk:
            return True
        confirmed: asyncio.Future[bool] = asyncio.Future()
        self._batcher.add(partition, receipt, confirmed)
        if await confirmed:
            return True
        archived = await self._context.logs.archived(receipt.game)
        return archived is not None and any(
            receipt.hash.encode() in entry.commit
            for entry in archived.entries[receipt.seq - 1 : receipt.seq]
        )

    def _replicas(self, node: Node) -> int:
        """By default all of them, since any one may be the next primary."""
        wanted = self._context.settings.min_replicas
        return node.expected_replicas if wanted is None else wanted

    async def _confirm(self, partition: int, receipts: list[Receipt]) -> list[bool]:
        keys, node = keys_of(partition), await self._context.nodes.of(partition)
        logs = [keys.named("confirmations"), *[keys.log(each.game) for each in receipts]]
        facts = [fact for each in receipts for fact in each[1:]]
        replicas = self._replicas(node)
        commands: list[Command] = [
            functions.fcall("confirm", logs, facts),
            ("WAIT", replicas, REPLICA_WAIT_MS),
        ]
        if node.must_wait_for_disk:
            commands.append(("WAITAOF", 1, 0, DISK_WAIT_MS))
        found, copies, *synced = await self._context.redis.pipeline(
            partition, commands, blocks=(REPLICA_WAIT_MS + DISK_WAIT_MS) / 1000
        )
        safe = copies >= replicas and all(local for local, _ in synced)
        return [safe and bool(each) for each in found]
