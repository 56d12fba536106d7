"""Rebuilding every read model from the logs, in place, while games go on."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from stoneage.archive.files import ArchiveError
from stoneage.history.commit import Commit, Entry, Private
from stoneage.history.game import BrokenLogError, Game, apply
from stoneage.history.ids import partition_of
from stoneage.history.times import parse_time
from stoneage.projection.views import MAX_GAMES_LISTED_FOR_A_KEY, Update, sortable, store
from stoneage.runtime.context import Context
from stoneage.store.events.cache import LOGS_A_READ
from stoneage.store.events.logs import entries_of
from stoneage.store.keys import keys_of


@dataclass
class Rebuilt:
    games: int = 0
    archived: int = 0
    events: int = 0
    unreadable: list[str] = field(default_factory=list)


async def rebuild(context: Context, progress: Callable[[Rebuilt], None]) -> Rebuilt:
    tally = Rebuilt()
    for partition in context.partitions:
        seen: set[str] = set()
        async for found in context.logs.live_games(partition):
            games = [game for game in found if game not in seen]
            seen.update(games)
            for start in range(0, len(games), LOGS_A_READ):
                await _rebuild_live(context, partition, games[start : start + LOGS_A_READ], tally)
                progress(tally)
        await _prune_lobby(context, partition)
    archived = context.archive.games()
    while some := await asyncio.to_thread(lambda: list(islice(archived, 100))):
        for game in some:
            await _relist_archived(context, game, tally)
        progress(tally)
    return tally


async def _rebuild_live(
    context: Context, partition: int, games: Sequence[str], tally: Rebuilt
) -> None:
    reads = [("XRANGE", keys_of(partition).log(game), "-", "+") for game in games]
    updates = []
    for game, reply in zip(games, await context.redis.pipeline(partition, reads), strict=True):
        try:
            if reply:
                updates.append(Update(_fold(game, entries_of(reply), tally)))
        except (ValueError, TypeError, LookupError, BrokenLogError):
            tally.unreadable.append(game)
    await store(context.redis, partition, updates)
    tally.games += len(updates)


def _fold(game_id: str, entries: Sequence[Entry], tally: Rebuilt) -> Game:
    game = Game(game_id)
    for public, private in entries:
        commit = Commit.model_validate_json(public)
        game = apply(game, commit, Private.model_validate_json(private) if private else None)
        tally.events += len(commit.events)
    return game


async def _prune_lobby(context: Context, partition: int) -> None:
    lobby = keys_of(partition).lobby
    for game in await context.redis.call(partition, "ZRANGE", lobby, 0, -1):
        if not await context.redis.call(partition, "EXISTS", keys_of(partition).log(game.decode())):
            await context.redis.call(partition, "ZREM", lobby, game)


async def _relist_archived(context: Context, game: str, tally: Rebuilt) -> None:
    """An archived game's view is folded when asked for, so only its place in a list is kept."""
    try:
        stored = await context.logs.archived(game)
    except ArchiveError:
        tally.unreadable.append(game)
        return
    tally.archived += 1
    if stored is None or (owner := stored.record.owner) is None:
        return
    created_ms = parse_time(Commit.model_validate_json(stored.entries[0].commit).at)
    partition = partition_of(game)
    owned, mine = keys_of(partition).owned, (f"[{owner}:", f"({owner};")
    _, listed, oldest = await context.redis.pipeline(
        partition,
        [
            ("ZADD", owned, 0, f"{owner}:{sortable(created_ms)}:{game}"),
            ("ZLEXCOUNT", owned, *mine),
            ("ZRANGEBYLEX", owned, *mine, "LIMIT", 0, 1),
        ],
    )
    if listed > MAX_GAMES_LISTED_FOR_A_KEY:
        await context.redis.call(partition, "ZREM", owned, *oldest)
