"""Pairing seats people who seek a game, and pairs them again if the others do not come."""

from collections.abc import Sequence

from stoneage.messaging.service import Service
from stoneage.pairing.matchmaker import Matchmaker
from stoneage.pairing.table_watch import TableWatch
from stoneage.pairing.uptime import Uptime
from stoneage.runtime.context import Context, now_ms
from stoneage.store.pairing import seeks
from stoneage.store.queues.inbox import StreamEntry, acknowledge

MATCH_EVERY_SECONDS = 0.2
TIDY_EVERY_SECONDS = 0.5


def create(context: Context) -> Service:
    service, uptime = Service(context, "pairing"), Uptime()
    watch = TableWatch(context, uptime)
    matchmaker = Matchmaker(context)

    def leads() -> bool:
        """One copy does the periodic work. That only saves work: two at once do no harm."""
        return service.holds(0)

    @service.on_inbox
    async def follow_tables(partition: int, entries: Sequence[StreamEntry]) -> None:
        await watch.look_at(list({entry.game for entry in entries}))
        await acknowledge(context.redis, partition, service.name, entries)

    @service.every(MATCH_EVERY_SECONDS)
    async def pair() -> None:
        if leads():
            await matchmaker.pair_if_due()

    # Apart from pairing, since this goes on while the database is away.
    @service.every(TIDY_EVERY_SECONDS)
    async def tidy() -> None:
        uptime.observe(context.membership, now_ms())
        if leads():
            if uptime.has_allowed_for(seeks.lasts_ms(context.settings)["live"], now_ms()):
                await seeks.remove_lapsed(context.redis)
            await watch.look_at()

    return service
