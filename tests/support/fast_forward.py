"""Bringing a real server's game to a late position, in one append rather than move by move."""

from stoneage.history import writing
from stoneage.history.ids import partition_of
from stoneage.rules.causes import Answer
from stoneage.rules.engine import PHASES
from stoneage.runtime.context import now_ms
from stoneage.store.events.append import Outcome, Write, append
from stoneage.store.events.cache import GameCache
from stoneage.store.queues.inbox import unsent
from tests.support.redis_server import with_store


def fast_forward(server, game, causes):
    """Makes these moves in a game of people. The last is sent as a player's, and wakes services."""
    if not causes:
        return
    *early, last = causes
    game.settled()
    game.seq = with_store(server.redis_url, lambda redis: _append_moves(redis, game.id, early))
    game.settled()
    game.move(last["seat"], {"decision": last["decision"], "move": last["move"]}).raise_for_status()


async def _append_moves(redis, game_id, causes):
    """Gives the number of the last commit."""
    partition, writes = partition_of(game_id), []
    game = (await GameCache(redis, 1).load(partition, {game_id: None}))[game_id]
    for cause in causes:
        step = writing.answer(game, Answer.model_validate(cause), now_ms(), PHASES)
        while step:
            writes.append(Write(unsent(game_id), game, Outcome(step)))
            game = step.game
            step = writing.follow(game, now_ms(), PHASES)
    assert all(await append(redis, partition, "table", writes)), "the game moved meanwhile"
    return game.seq
