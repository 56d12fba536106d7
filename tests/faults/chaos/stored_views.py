"""The check that the views in Redis catch up with the logs after Redis was killed in mid-play.

The projection does not wait for the disk, so a kill takes its last views back. A later move would
hide that, and so would a game's end, after which its view comes from the archive.
"""

import asyncio
import signal
import time
from contextlib import suppress

from stoneage.history.game import Game, read
from stoneage.history.ids import partition_of
from stoneage.store.events.logs import entries_of
from stoneage.store.readmodels.queries import record_and_view
from stoneage.store.readmodels.views import RenderedViews, render
from stoneage.store.redis.errors import RedisUnavailableError
from tests.faults.rig.checks import Finding
from tests.faults.rig.players import fingerprint
from tests.support.waiting import PATIENCE_SECONDS


async def check_stored_views(deployment, report):
    players = deployment.play.players
    # A view that a fault has deleted returns with its game's next move.
    await players.play_on(1)
    players.may_move.clear()
    games = [game for game in players.games if game.receipts and not game.over]
    with report.journal.in_force("SIGKILL Redis", "as the players fall silent") as kill:
        await deployment.stop(deployment.node, signal.SIGKILL)
        await deployment.start(deployment.node)
    report.faults["SIGKILL Redis"] += 1
    deadline = time.monotonic() + PATIENCE_SECONDS
    for game in games:
        while (problem := await _problem(deployment, game.id)) and time.monotonic() < deadline:
            await asyncio.sleep(0.1)
        if problem:
            report.findings.append(Finding("projection", game.id, problem, (kill.began,) * 2))
    report.counts["Stored views compared with their logs after a kill of Redis"] = len(games)
    players.may_move.set()


async def _problem(deployment, game):
    with suppress(RedisUnavailableError):
        partition = partition_of(game)
        log = deployment.keys[partition].log(game)
        entries = entries_of(game, await deployment.store.call(partition, "XRANGE", log, "-", "+"))
        record, stored = await record_and_view(deployment.store, game)
        if record is None:
            return None  # It has ended and left Redis.
        if stored is None or stored.seq != len(entries):
            return f"its stored view is at commit {stored and stored.seq} of {len(entries)}"
        replayed = read(Game(game), entries)
        views = RenderedViews(stored.views), RenderedViews(render(replayed))
        for seat in (None, *range(len(replayed.state.tribes))):
            if len({fingerprint(each.view(seat)) for each in views}) > 1:
                return f"its stored view at commit {stored.seq} is not that of the log"
        return None
    return "Redis does not answer"
