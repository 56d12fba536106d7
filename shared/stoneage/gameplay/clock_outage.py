"""Giving players back the time that an outage took from their clocks."""

from collections.abc import Sequence

from stoneage.gameplay.outcomes import committed
from stoneage.gameplay.publisher import Publisher
from stoneage.history import writing
from stoneage.history.downtime import Downtime, downtime_since
from stoneage.history.game import Game
from stoneage.history.ids import GameId
from stoneage.history.timer import overtime_ms
from stoneage.rules.causes import Extend, Restart
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events import schedule
from stoneage.store.events.append import Write
from stoneage.store.queues.inbox import StreamEntry, unsent

# A longer gap between two of the table's sweeps is an outage.
OUTAGE_MS = 2_000
# Added to an outage, for the player's page to reconnect.
GRACE_MS = 5_000


def compensation(game: Game, downtimes: Sequence[Downtime], now: int) -> Extend | Restart | None:
    """What a running clock is owed for outages that it has not been given back yet."""
    timer = game.timer
    lost = downtime_since(downtimes, timer.compensated_ms) if game.deadline_ms else 0
    if lost <= OUTAGE_MS or now <= timer.started_ms:
        return None
    if game.state.rules == 1:
        return Restart()  # These rules have no way to give back only a part.
    return Extend(ms=min(lost + GRACE_MS, now - timer.started_ms))


async def compensate_late_moves(
    context: Context,
    publisher: Publisher,
    partition: int,
    entries: Sequence[StreamEntry],
    games: dict[GameId, Game],
) -> None:
    """Extends a game's clock ahead of a move that an outage has made late.

    The table extends every clock after an outage, but a move may arrive before it has done so, or
    may have waited in an inbox. It would then take that time out of its player's bank.
    """
    now = now_ms()
    for entry in entries:
        game = games[entry.game]
        clock = game.state.clock
        if not (clock and clock.bank_seconds and overtime_ms(game.state, game.timer, now)):
            continue
        swept_ms, downtimes = await schedule.downtimes(context.redis, partition)
        if now - (stalled_ms := min(swept_ms, entry.sent_ms)) > OUTAGE_MS:
            downtimes.append(Downtime(stalled_ms, now))
        action = compensation(game, downtimes, now) if entry.reply_to else None
        if action is None:
            continue
        step = writing.act(game, action, now)
        assert not isinstance(step, Refusal), step
        if all(await publisher.publish(partition, [Write(unsent(game.id), game, committed(step))])):
            games[game.id] = step.game
