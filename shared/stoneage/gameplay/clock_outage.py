"""Time that the server was away is charged to no player."""

from collections.abc import Sequence

from stoneage.gameplay.outcomes import committed
from stoneage.gameplay.publisher import Publisher
from stoneage.history import writing
from stoneage.history.game import Game
from stoneage.history.timer import overtime_ms
from stoneage.rules.causes import Restart
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.append import Write
from stoneage.store.events.schedule import sweep_times
from stoneage.store.queues.inbox import StreamEntry, unsent

# A longer gap between the table's sweeps is an outage, after which open clocks start afresh.
OUTAGE_MS = 2_000


def ran_through_outage(game: Game, resumed_ms: int) -> bool:
    return game.deadline_ms is not None and game.timer.started_ms < resumed_ms - OUTAGE_MS


async def restart_clocks_after_outage(
    context: Context,
    publisher: Publisher,
    partition: int,
    entries: Sequence[StreamEntry],
    games: dict[str, Game],
) -> None:
    """Restarts a game's clock ahead of a move that an outage has made late.

    The table restarts every clock after an outage, but a move may arrive before it has done so,
    and would then take the whole outage out of its player's bank.
    """
    now = now_ms()
    for entry in entries:
        game = games[entry.game]
        clock = game.state.clock
        if not (clock and clock.bank_seconds and overtime_ms(game.state, game.timer, now)):
            continue
        swept, resumed = await sweep_times(context.redis, partition)
        still_away = now - min(swept, entry.sent_ms) > OUTAGE_MS
        if not entry.reply_to or not ran_through_outage(game, now if still_away else resumed):
            continue
        step = writing.act(game, Restart(), now)
        assert not isinstance(step, Refusal), step
        if all(await publisher.publish(partition, [Write(unsent(game.id), game, committed(step))])):
            games[game.id] = step.game
