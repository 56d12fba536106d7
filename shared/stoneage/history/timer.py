"""A game's clock, which follows from the times of its commits and from nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.rules.events import ClockExtended, ClockRestarted, Event, TimeCorrected
from stoneage.rules.state import Decision, State


class Timer(NamedTuple):
    started_ms: int = 0
    banks_ms: tuple[int, ...] = ()
    # The running clock has been given back any outage before this time.
    compensated_ms: int = 0


def deadline_ms(state: State, timer: Timer) -> int | None:
    """When a bot will move for the person who is to decide; None if no clock runs."""
    running = _running(state)
    if running is None or state.clock is None:
        return None
    return timer.started_ms + state.clock.seconds * 1000 + timer.banks_ms[running.seat]


def overtime_ms(state: State, timer: Timer, at_ms: int) -> int:
    """How far the open decision has run into its seat's bank."""
    if state.clock is None or _running(state) is None:
        return 0
    return max(0, at_ms - timer.started_ms - state.clock.seconds * 1000)


def timer_after(
    timer: Timer, before: State, after: State, events: Sequence[Event], last_ms: int, at_ms: int
) -> Timer:
    """The timer after a commit made at `at_ms`. The commit before it was made at `last_ms`."""
    if after.clock is None:
        return timer
    banks = list(timer.banks_ms) or [after.clock.bank_seconds * 1000] * after.players
    started_ms, was_running = at_ms, _running(before)
    match events[0]:
        case ClockRestarted():
            pass  # Time lost to an outage is not taken from a bank.
        case ClockExtended(ms=ms):
            started_ms = min(at_ms, timer.started_ms + ms)
        case TimeCorrected():
            started_ms = at_ms - (last_ms - timer.started_ms)
        case _ if was_running is not None:
            if was_running == _running(after):
                return timer
            overtime = overtime_ms(before, timer, at_ms)
            banks[was_running.seat] = max(0, banks[was_running.seat] - overtime)
    return Timer(started_ms, tuple(banks), at_ms)


def _running(state: State) -> Decision | None:
    """The decision whose clock runs, if any."""
    if state.decision is None or state.paused or state.all_away:
        return None
    return None if state.seats[state.decision.seat].played_by_bot else state.decision
