import pytest

from stoneage.rules.causes import Pause, Reissue, Resign, Restart, Resume
from stoneage.rules.events import Clock
from stoneage.rules.refusals import Refusal
from tests.support.games import BOT, OPEN, PERSON, Table

BANKED = Clock(seconds=10, bank_seconds=60)


def seconds_left(table):
    return (table.game.deadline_ms - table.now_ms) / 1000


def bank(table, seat):
    return table.game.timer.banks_ms[seat] / 1000


def test_the_clock_moves_at_the_deadline_and_no_sooner():
    table = Table(clock=Clock(seconds=10))
    table.wait(9.999)
    assert table.move(by="clock") is Refusal.TIME_NOT_UP
    table.wait(0.001)
    assert table.move(by="clock") is None
    assert seconds_left(table) == 10


def test_no_clock_runs_in_a_game_without_one_or_for_a_bot():
    for table in (Table(), Table([BOT, BOT], clock=BANKED)):
        table.wait(10**6)
        assert table.game.deadline_ms is None
        assert table.move(by="clock") is Refusal.TIME_NOT_UP


def test_the_clock_starts_with_the_game():
    table = Table([PERSON, OPEN], clock=BANKED)
    table.wait(500)
    assert table.game.deadline_ms is None
    table.join(1)
    assert seconds_left(table) == 70


@pytest.mark.parametrize(("thought", "left"), [(3, 60), (10, 60), (25, 45), (70, 0), (99, 0)])
def test_only_time_beyond_a_decisions_own_comes_out_of_the_movers_bank(thought, left):
    table = Table(clock=BANKED)
    seat = table.state.decision.seat
    table.wait(thought)
    table.move()
    assert (bank(table, seat), bank(table, 1 - seat)) == (left, 60)
    table.move()
    assert seconds_left(table) == 10 + left


def test_what_others_do_at_the_table_gives_nobody_more_time():
    table = Table([PERSON] * 3, clock=BANKED)
    other = (table.state.decision.seat + 1) % 3
    table.wait(30)
    assert table.act(Reissue(seat=other, count=1)) is None
    assert table.act(Resign(seat=other)) is None
    assert seconds_left(table) == 40


def test_a_pause_stops_the_clock_and_the_decision_has_its_full_time_afterwards():
    table = Table(clock=BANKED)
    assert table.act(Resume()) is Refusal.CLOCK_RUNNING
    table.wait(15)
    table.act(Pause())
    table.wait(1000)
    assert table.move(by="clock") is Refusal.TIME_NOT_UP
    assert table.act(Pause()) is Refusal.CLOCK_PAUSED
    assert table.act(Restart()) is Refusal.CLOCK_PAUSED
    table.act(Resume())
    assert seconds_left(table) == 10 + 55


def test_an_outage_costs_nobody_their_bank():
    table = Table(clock=BANKED)
    table.wait(1000)
    table.act(Restart())
    assert seconds_left(table) == 70


@pytest.mark.parametrize("action", [Pause(), Resume(), Restart()])
def test_a_game_without_a_clock_has_none_to_stop(action):
    assert Table().act(action) is Refusal.NO_CLOCK


def test_a_logs_times_never_run_backward():
    table = Table()
    table.wait(-5)
    table.move()
    assert {commit.at for commit in table.commits} == {"2026-01-01T12:00:00.000Z"}
