"""Making sure that every game ends: clocks, expiry, and waking whoever a game waits on."""

from stoneage.config.settings import Settings
from stoneage.gameplay.clock_outage import OUTAGE_MS, ran_through_outage
from stoneage.gameplay.outcomes import committed
from stoneage.gameplay.scheduling import WAKE_AFTER_MS, due_ms, waits_on
from stoneage.history import writing
from stoneage.history.game import Game
from stoneage.rules import causes
from stoneage.rules.refusals import Refusal
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events import schedule
from stoneage.store.events.append import Outcome
from stoneage.store.queues.requests import Check, TimeUp

SWEEP_EVERY_SECONDS = 0.4
GAMES_A_SWEEP = 200
LONGEST_WAKE_MS = 600_000
# Each check schedules the next. If one becomes a dead letter, the game is due again after this.
RECHECK_MS = 60_000

# Without these nobody can see that it is their turn, or move, so time does not count.
NEEDED_TO_MOVE = ("gateway", "projection")


async def sweep(context: Context) -> None:
    if context.membership.missing(NEEDED_TO_MOVE, now_ms()):
        return
    for partition in context.partitions:
        await schedule.sweep(
            context.redis,
            partition,
            now_ms(),
            outage_ms=OUTAGE_MS,
            recheck_ms=RECHECK_MS,
            limit=GAMES_A_SWEEP,
        )


def check(game: Game, request: Check, now: int, settings: Settings) -> Outcome:
    """What a game needs, now that the sweep has found it due."""
    decision, deadline, due = game.state.decision, game.deadline_ms, due_ms(game, settings)
    if ran_through_outage(game, request.resumed_ms):
        return _act(game, causes.Restart(), now)
    # By the sweep's time, not this one: the request may have lain in the inbox through an outage.
    if due > request.at_ms:
        return Outcome(due_ms=due)
    # Twice as long each time, so that a stopped service's inbox does not fill with reminders.
    again = now + min(max(now - due, WAKE_AFTER_MS), LONGEST_WAKE_MS)
    if service := waits_on(game):
        return Outcome(notify=[service], due_ms=again)
    if decision is not None and deadline is not None:
        time_up = TimeUp(decision=decision.id).model_dump_json()
        return Outcome(notify=["bots"], request=time_up, due_ms=again)
    return _act(game, causes.Abort(by="clock"), now)


def _act(game: Game, action: causes.Action, now: int) -> Outcome:
    step = writing.act(game, action, now)
    assert not isinstance(step, Refusal), step
    return committed(step)
