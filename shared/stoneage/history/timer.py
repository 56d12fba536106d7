"""A game's clock, which follows from the times of its commits and from nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.rules.events import (
    ClockExtended,
    ClockRestarted,
    DaysOffEnded,
    DaysOffTaken,
    Event,
    TimeCorrected,
)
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
    allowed_ms = state.clock.seconds * 1000 + timer.banks_ms[running.seat]
    return _past_days_off(state, timer.started_ms + allowed_ms)


def overtime_ms(state: State, timer: Timer, at_ms: int) -> int:
    """How far the open decision has run into its seat's bank."""
    if state.clock is None or _running(state) is None:
        return 0
    return max(0, _past_days_off(state, at_ms) - timer.started_ms - state.clock.seconds * 1000)


def timer_after(
    timer: Timer, before: State, after: State, events: Sequence[Event], last_ms: int, at_ms: int
) -> Timer:
    """The timer after a commit made at `at_ms`. The commit before it was made at `last_ms`."""
    if after.clock is None:
        return timer
    banks = list(timer.banks_ms) or [after.clock.bank_seconds * 1000] * after.players
    runs_from_ms, was_running = _past_days_off(after, at_ms), _running(before)
    started_ms = runs_from_ms
    match events[0]:
        case ClockRestarted():
            pass  # Time lost to an outage is not taken from a bank.
        case ClockExtended(ms=ms):
            started_ms = min(runs_from_ms, timer.started_ms + ms)
        case TimeCorrected():
            started_ms -= _past_days_off(before, last_ms) - timer.started_ms
        case DaysOffTaken(seat=seat) | DaysOffEnded(seat=seat) if (
            was_running is not None and was_running.seat == seat
        ):
            # The time that has been used stays the same.
            started_ms -= _past_days_off(before, at_ms) - timer.started_ms
            if runs_from_ms == at_ms:
                return Timer(started_ms, tuple(banks), min(at_ms, timer.compensated_ms))
        case _ if was_running is not None:
            if was_running == _running(after):
                return timer
            overtime = overtime_ms(before, timer, at_ms)
            banks[was_running.seat] = max(0, banks[was_running.seat] - overtime)
    return Timer(started_ms, tuple(banks), runs_from_ms)


def _past_days_off(state: State, ms: int) -> int:
    """That time, or the end of the deciding seat's days off if that is later."""
    if state.decision is None:
        return ms
    return max(ms, state.seats[state.decision.seat].days_off_until_ms)


def _running(state: State) -> Decision | None:
    """The decision whose clock runs, if any."""
    if state.decision is None or state.paused or state.all_away:
        return None
    return None if state.seats[state.decision.seat].played_by_bot else state.decision
