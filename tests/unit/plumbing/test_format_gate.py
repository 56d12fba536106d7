"""Nothing new is written until every running copy can read it."""

import pytest

from stoneage.history.formats import FORMAT
from stoneage.store.deployment.format_gate import HOLD_MS, FormatGate
from stoneage.store.deployment.registry import Copy, Membership

START = 10**12


def heartbeats(gate, seconds, old_seen_ms):
    """The writable format after a heartbeat in each of these seconds."""
    found = []
    for now_ms in (START + second * 1000 for second in seconds):
        seen_ms = old_seen_ms(now_ms)
        old = (Copy("feeding", "old", seen_ms),) if seen_ms else ()
        gate.observe(Membership(copies=(Copy("table", "new", now_ms, FORMAT), *old)), now_ms)
        found.append(gate.writable())
    return found


def test_with_no_older_copy_only_the_operator_holds_the_format_back():
    gate = FormatGate()
    assert heartbeats(gate, [0], lambda _: None) == [FORMAT]
    assert gate.writable(max_format=1) == 1


@pytest.mark.parametrize("listed", [START + 20_000, None], ids=["killed", "stopped"])
def test_an_older_copy_holds_it_back_until_some_seconds_after_it_was_last_seen(listed):
    gate = FormatGate()
    assert set(heartbeats(gate, range(21), lambda now_ms: now_ms)) == {1}
    held = HOLD_MS // 1000 - 1
    assert heartbeats(gate, range(21, 22 + held), lambda _: listed) == [1] * held + [FORMAT]


@pytest.mark.parametrize("listed", [START, None], ids=["stale", "forgotten"])
def test_an_outage_is_not_taken_for_the_end_of_an_older_copy(listed):
    gate = FormatGate()
    heartbeats(gate, [0], lambda now_ms: now_ms)
    assert heartbeats(gate, range(100, 111), lambda _: listed) == [1] * 10 + [FORMAT]


def test_a_process_that_starts_gives_a_stale_older_copy_time_to_report():
    assert heartbeats(FormatGate(), range(30, 41), lambda _: START) == [1] * 10 + [FORMAT]
