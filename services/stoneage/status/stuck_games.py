"""Finding games that have waited too long on the server. A game that waits on a person is fine."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

import orjson

from stoneage.config.settings import Settings
from stoneage.gameplay.scheduling import due_ms, waits_on
from stoneage.history.game import BrokenLogError, Game
from stoneage.history.times import parse_time
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.logs import entries_of
from stoneage.store.keys import keys_of
from stoneage.table.timekeeping import LONGEST_WAKE_MS

PAGE = 500
# Telling whom a game waits on means folding its log, which takes milliseconds.
MAX_EXAMINED = 2_000


class Stuck(NamedTuple):
    game: str
    # None if its log cannot be read.
    waits_on: str | None
    seconds: int


class _Quiet(NamedTuple):
    """Those with no open decision sort first, since no person can be what they wait on."""

    decision_open: bool
    since_ms: int
    partition: int
    game: str


async def stuck_games(context: Context, patience_ms: int) -> tuple[list[Stuck], int]:
    """The longest wait first, and how many quiet games there was no time to examine."""
    now, found = now_ms(), []
    quiet = {each async for each in _quiet_games(context, now - patience_ms)}
    for _, since_ms, partition, game_id in sorted(quiet)[:MAX_EXAMINED]:
        try:
            game = (await context.games.load(partition, {game_id: None}))[game_id]
        except (ValueError, TypeError, LookupError, BrokenLogError):
            found.append(Stuck(game_id, None, (now - since_ms) // 1000))
            continue
        if game.seq:
            service, owed_ms = _owed(game, context.settings)
            if now - owed_ms >= patience_ms:
                found.append(Stuck(game_id, service, (now - owed_ms) // 1000))
    found.sort(key=lambda stuck: -stuck.seconds)
    return found, max(0, len(quiet) - MAX_EXAMINED)


def _owed(game: Game, settings: Settings) -> tuple[str, int]:
    """Which service must act if no person does, and from when."""
    service = waits_on(game)
    if service is not None and not game.state.over:
        return service, game.at_ms
    return service or "table", due_ms(game, settings)


async def _quiet_games(context: Context, since_ms: int) -> AsyncIterator[_Quiet]:
    # The table keeps reminding whoever a game waits on, so a stuck game is always due soon.
    soon = now_ms() + LONGEST_WAKE_MS
    for partition in context.partitions:
        keys, cursor = keys_of(partition), None
        while cursor != b"0":
            scan = ("ZSCAN", keys.due, cursor or 0, "COUNT", PAGE)
            cursor, flat = await context.redis.call(partition, *scan)
            scored = zip(flat[::2], flat[1::2], strict=True)
            games = [game.decode() for game, due in scored if float(due) <= soon]
            if not games:
                continue
            lasts = [("XREVRANGE", keys.log(game), "+", "-", "COUNT", 1) for game in games]
            opens = [("HGET", keys.game(game), "decision") for game in games]
            replies = await context.redis.pipeline(partition, [*lasts, *opens])
            for game, last, decision in zip(games, replies, replies[len(games) :], strict=False):
                at_ms = since_ms
                with suppress(ValueError, TypeError, LookupError):
                    at_ms = parse_time(orjson.loads(entries_of(last)[0].commit)["at"])
                if last and at_ms <= since_ms:
                    yield _Quiet(bool(decision), at_ms, partition, game)
