"""How many games a partition holds, and when each last moved, without reading whole logs."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

import orjson

from stoneage.history.ids import GameId
from stoneage.history.times import parse_time
from stoneage.store.events.logs import entries_of
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis

PAGE = 500


class Activity(NamedTuple):
    game: GameId
    # None if the latest commit cannot be read.
    last_commit_ms: int | None
    decision_open: bool


async def count_games(redis: Redis, partition: int) -> int:
    return int(await redis.call(partition, "ZCARD", keys_of(partition).due))


async def games_due_by(redis: Redis, partition: int, by_ms: int) -> AsyncIterator[Activity]:
    """The games that the table is to look at by then. A game may come twice."""
    keys, cursor = keys_of(partition), None
    while cursor != b"0":
        cursor, flat = await redis.call(partition, "ZSCAN", keys.due, cursor or 0, "COUNT", PAGE)
        scored = zip(flat[::2], flat[1::2], strict=True)
        games = [game.decode() for game, due_ms in scored if float(due_ms) <= by_ms]
        if not games:
            continue
        commits = [("XREVRANGE", keys.log(game), "+", "-", "COUNT", 1) for game in games]
        decisions = [("HGET", keys.game(game), "decision") for game in games]
        replies = await redis.pipeline(partition, [*commits, *decisions])
        for game, latest, decision in zip(games, replies, replies[len(games) :], strict=False):
            at_ms = None
            with suppress(ValueError, TypeError, LookupError):
                at_ms = parse_time(orjson.loads(entries_of(game, latest)[0].commit)["at"])
            if latest:
                yield Activity(game, at_ms, bool(decision))
