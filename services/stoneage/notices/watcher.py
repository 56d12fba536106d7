"""From games to notices. It needs Redis alone."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from stoneage.archive.files import ArchiveError
from stoneage.gameplay.standing_orders import answered_by_orders
from stoneage.history.game import parse_commit
from stoneage.history.ids import GameId
from stoneage.history.record import Record
from stoneage.notices import occasions
from stoneage.notices.subscriptions import NEWS
from stoneage.observability.logs import error_fields, logger
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.records import live_records
from stoneage.store.notices import boxes, watchlist
from stoneage.store.notices.boxes import Box
from stoneage.store.notices.looking import looking_at
from stoneage.store.notices.notice import Notice
from stoneage.store.notices.recipients import boxes_of
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.redis.outage import AWAY

GAMES_A_CHECK = 500
# Orders that are due to be played may still be withdrawn.
ORDERS_CHECK_MS = 10_000

# Spares the many commits that have no news from being parsed.
_HAS_NEWS = re.compile("|".join(f'"{event.__name__}"' for event in NEWS).encode()).search


class Watcher:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._redis = context.redis
        self._log = logger("notices")

    async def note(self, partition: int, entries: Sequence[StreamEntry]) -> list[StreamEntry]:
        """Gives the entries that are dealt with. Each puts its game's check off."""
        with_news = [entry for entry in entries if _HAS_NEWS(entry.commit)]
        games = list({entry.game for entry in with_news})
        records = await live_records(self._redis, partition, games)
        unread = set()
        for game in set(games) - records.keys():
            try:
                if archived := await self._context.logs.archived_cached(game):
                    records[game] = archived.record
            except ArchiveError as error:
                self._log.warning("the archive is away; retrying", error=str(error))
                unread.add(game)
        await self._post_news(partition, with_news, records)
        check_ms = now_ms() + self._context.settings.notice_delay_seconds * 1000
        await watchlist.watch(self._redis, partition, {entry.game for entry in entries}, check_ms)
        return [entry for entry in entries if entry.game not in unread]

    async def check(self, partition: int) -> None:
        """Posts a notice for each game that is due and waits for somebody who is not looking."""
        now = now_ms()
        if not (due := await watchlist.due(self._redis, partition, now, GAMES_A_CHECK)):
            return
        records = await live_records(self._redis, partition, list(due))
        looks = await looking_at(self._redis, partition, list(records), now)
        next_ms: dict[GameId, int | None] = {}
        posts: list[tuple[Box, Notice]] = []
        for (game, record), looking in zip(records.items(), looks, strict=True):
            recipients = boxes_of(record)
            if record.over or not recipients:
                continue
            # The usual case in a live game, which is spared reading the log.
            if recipients.keys() <= looking.keys():
                next_ms[game] = min(looking.values())
                continue
            waiting = await self._waiting(partition, game, record.hash, now)
            if waiting is None or (seat := waiting.decision.seat) not in recipients:
                continue
            if seat in looking:
                next_ms[game] = looking[seat]
            elif await answered_by_orders(self._context, game, record, waiting.decision.id):
                next_ms[game] = now + ORDERS_CHECK_MS
            else:
                next_ms[game] = waiting.again_ms
                posts += [(recipients[seat], notice) for notice in waiting.notices]
        await boxes.post(self._redis, posts, now)
        await watchlist.move_on(self._redis, partition, due, next_ms)

    async def _waiting(
        self, partition: int, game: GameId, head: str, now: int
    ) -> occasions.Waiting | None:
        """A game whose log is damaged must not hold up the notices of the others."""
        try:
            loaded = await self._context.games.load(partition, {game: head})
        except AWAY:
            raise
        except Exception as error:
            self._log.error("a game cannot be read", game=game, **error_fields(error))
            return None
        return occasions.waiting(loaded[game], now)

    async def _post_news(
        self, partition: int, entries: Sequence[StreamEntry], records: Mapping[GameId, Record]
    ) -> None:
        """In one call, since each costs a sync of the disk."""
        if not records:
            return
        looks = await looking_at(self._redis, partition, list(records), now_ms())
        looking = dict(zip(records, looks, strict=True))
        posts = [
            post
            for entry in entries
            if entry.game in records
            for post in _news(entry, records[entry.game], looking[entry.game].keys())
        ]
        await boxes.post(self._redis, posts, now_ms())


def _news(
    entry: StreamEntry, record: Record, looking: Set[SeatNumber]
) -> Iterator[tuple[Box, Notice]]:
    # An account that has yet to take its seat is told too.
    kept = {seat: Box("accounts", who) for seat, who in numbered(record.reserved_for) if who}
    told = kept | boxes_of(record)
    for notice in occasions.news(parse_commit(entry.commit), record):
        if notice.seat in told and notice.seat not in looking:
            yield told[notice.seat], notice
