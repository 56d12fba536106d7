"""A game's clock, which follows from the times of its commits and from nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.rules.events import ClockRestarted, Event
from stoneage.rules.state import Decision, State


class Timer(NamedTuple):
    started_ms: int = 0
    banks_ms: tuple[int, ...] = ()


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


def ticked(timer: Timer, before: State, after: State, events: Sequence[Event], at_ms: int) -> Timer:
    """The timer after a commit made at `at_ms`."""
    if after.clock is None:
        return timer
    banks = list(timer.banks_ms) or [after.clock.bank_seconds * 1000] * after.players
    was_running = _running(before)
    if isinstance(events[0], ClockRestarted):
        return Timer(at_ms, tuple(banks))  # Time lost to an outage is not taken from a bank.
    if was_running is not None:
        if was_running == _running(after):
            return timer
        overtime = overtime_ms(before, timer, at_ms)
        banks[was_running.seat] = max(0, banks[was_running.seat] - overtime)
    return Timer(at_ms, tuple(banks))


def _running(state: State) -> Decision | None:
    if state.decision is None or state.paused or state.seats[state.decision.seat].played_by_bot:
        return None
    return state.decision
