"""Making sure that every game ends: clocks, expiry, and reminding whoever a game waits on."""

from collections.abc import Sequence

from stoneage.config.settings import Settings
from stoneage.gameplay.clock_outage import OUTAGE_MS, compensation
from stoneage.gameplay.outcomes import committed
from stoneage.gameplay.scheduling import (
    MAX_CLOCK_SKEW_MS,
    WAKE_AFTER_MS,
    due_ms,
    is_ahead_of,
    waits_on,
)
from stoneage.history import writing
from stoneage.history.downtime import Downtime
from stoneage.history.game import Game
from stoneage.observability.logs import logger
from stoneage.rules import causes, table
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events import schedule
from stoneage.store.events.append import Outcome
from stoneage.store.queues.requests import Check, TimeUp
from stoneage.table import days_off

SWEEP_EVERY_SECONDS = 0.4
GAMES_A_SWEEP = 200
LONGEST_WAKE_MS = 600_000
# Each check schedules the next. If one fails, the game is due again after this.
RECHECK_MS = 60_000

# Services take some seconds to start, so only a longer absence is logged.
QUIET_SWEEPS = 50

# Without these nobody can see that it is their turn, or move, so time does not count.
NEEDED_TO_MOVE = ("gateway", "projection")


class Sweeper:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._log = logger("table")
        self._sweeps_left_out = 0
        self._out_of_step = False

    async def sweep(self) -> None:
        """Logs once when it has to stop, since no clock runs and no game expires meanwhile."""
        missing = self._context.membership.missing(NEEDED_TO_MOVE, now_ms())
        self._sweeps_left_out = self._sweeps_left_out + 1 if missing else 0
        if self._sweeps_left_out == QUIET_SWEEPS:
            self._log.warning("clocks stand still until these services run", missing=missing)
        if not missing:
            out_of_step = not all([await self._sweep(each) for each in self._context.partitions])
            if out_of_step and not self._out_of_step:
                self._log.warning("another copy keeps time: its clock differs from this machine's")
            self._out_of_step = out_of_step

    async def _sweep(self, partition: int) -> bool:
        return await schedule.sweep(
            self._context.redis,
            partition,
            now_ms(),
            self._context.copy_id,
            outage_ms=OUTAGE_MS,
            max_skew_ms=MAX_CLOCK_SKEW_MS,
            recheck_ms=RECHECK_MS,
            limit=GAMES_A_SWEEP,
        )


def check(
    game: Game,
    request: Check,
    downtimes: Sequence[Downtime],
    now: int,
    settings: Settings,
    days_off_ends: days_off.Ends | None = None,
) -> Outcome:
    """What a game needs, now that the sweep has found it due."""
    state, service = game.state, waits_on(game)
    if is_ahead_of(game, now) and service is None and state.rules > 1:
        return _act(game, causes.CorrectTime(), now)
    # A table of release 0.1.0 may have swept, and that records only when an outage ended.
    known = downtimes if state.rules > 1 else [*downtimes, Downtime(0, request.resumed_ms)]
    if action := compensation(game, known, now):
        return _act(game, action, now)
    if changed := days_off.log_a_change(game, days_off_ends or {}, now):
        return changed
    due = due_ms(game, settings, now, downtimes)
    # By the sweep's time too: the request may have lain in the inbox through an outage.
    if due > min(request.at_ms, now):
        return Outcome(due_ms=due)
    # Twice as long each time, so that a stopped service's inbox does not fill with reminders.
    again = now + min(max(now - due, WAKE_AFTER_MS), LONGEST_WAKE_MS)
    if service is not None:
        return Outcome(notify=[service], due_ms=again)
    if state.decision is not None and game.deadline_ms is not None:
        time_up = TimeUp(decision=state.decision.id).model_dump_json()
        return Outcome(notify=["bots"], request=time_up, due_ms=again)
    return _act(game, table.when_waiting_ends(state), now)


def _act(game: Game, action: causes.Action, now: int) -> Outcome:
    step = writing.act(game, action, now)
    assert not isinstance(step, Refusal), step
    return committed(step)
