"""Days off: the allowance, and what they do to a game's clocks."""

import pytest

from stoneage.config.settings import Settings
from stoneage.gameplay.scheduling import due_ms
from stoneage.history.days_off import DAY_MS, YEAR_MS, Period, days_left, end, take
from stoneage.history.downtime import Downtime
from stoneage.history.times import format_time
from stoneage.proof.verdict import audit
from stoneage.rules import events as ev
from stoneage.rules.causes import DaysOff
from stoneage.rules.events import Clock
from stoneage.rules.house_rules import HouseRules
from stoneage.rules.refusals import Refusal
from stoneage.store.queues.requests import Check
from stoneage.table.timekeeping import check
from stoneage.views.view import view_of
from tests.support.games import START_MS, Table, random_game, rechained
from tests.support.samples import export_of

HOUR = 3600
HOUR_MS = HOUR * 1000
WEEK_ON = START_MS + 7 * DAY_MS
SETTINGS = Settings()


def slow_table(**options):
    clock = Clock(seconds=10 * HOUR, bank_seconds=5 * HOUR)
    return Table(**{"clock": clock, "house_rules": HouseRules(first_player=0), **options})


def checked(table, now, ends, downtimes=()):
    return check(table.game, Check(at_ms=now, resumed_ms=0), downtimes, now, SETTINGS, ends)


def test_a_day_that_has_begun_counts_and_the_rest_are_given_back():
    taken = take((), 10, 30, START_MS)
    assert days_left(taken, 30, START_MS) == 20
    assert days_left(end(taken, START_MS), 30, START_MS) == 29
    assert days_left(end(taken, START_MS + DAY_MS + 1), 30, WEEK_ON) == 28
    assert end(taken, START_MS + 11 * DAY_MS) == taken


def test_taking_them_again_sets_their_length_from_their_start():
    taken = take((), 3, 5, START_MS)
    assert take(taken, 3, 5, START_MS + 999) == taken
    assert take(taken, 5, 5, START_MS + 999) == (Period(START_MS, START_MS + 5 * DAY_MS),)
    assert take(taken, 6, 5, START_MS + 999) is None
    assert take(taken, 1, 5, START_MS + 2 * DAY_MS) == end(taken, START_MS + 2 * DAY_MS)


def test_days_come_back_a_year_after_they_began():
    taken = take((), 30, 30, START_MS)
    assert take(taken, 1, 30, START_MS + YEAR_MS - 1) is None
    assert len(take(taken, 30, 30, START_MS + YEAR_MS)) == 1


def test_a_running_clock_keeps_the_time_that_it_had_left():
    table = slow_table()
    table.wait(4 * HOUR)
    table.act(DaysOff(seat=0, until_ms=WEEK_ON))
    assert table.game.deadline_ms == WEEK_ON + 11 * HOUR_MS
    assert view_of(table.game)["clock"]["days_off"] == [format_time(WEEK_ON), None]
    table.wait(100 * HOUR)
    assert table.move(by="clock") is Refusal.TIME_NOT_UP
    table.act(DaysOff(seat=0, until_ms=None))
    assert table.game.deadline_ms == table.now_ms + 11 * HOUR_MS
    assert table.time_out() is None
    assert audit(export_of(table.lines)).fault is None


def test_the_others_clocks_run_and_a_decision_that_opens_meanwhile_has_its_full_time():
    table = slow_table()
    table.wait(HOUR)
    table.act(DaysOff(seat=1, until_ms=WEEK_ON))
    assert table.game.deadline_ms == START_MS + 15 * HOUR_MS
    table.time_out()
    assert table.game.deadline_ms == WEEK_ON + 15 * HOUR_MS


def test_a_move_during_days_off_takes_from_the_bank_only_what_was_used_before_them():
    table = slow_table()
    table.wait(12 * HOUR)
    table.act(DaysOff(seat=0, until_ms=WEEK_ON))
    table.wait(50 * HOUR)
    table.move()
    assert table.game.timer.banks_ms == (3 * HOUR_MS, 5 * HOUR_MS)


def test_the_verifier_finds_a_timeout_during_days_off():
    table = slow_table()
    table.act(DaysOff(seat=0, until_ms=START_MS + 1))
    table.time_out()
    lines = table.lines
    lines[-2]["cause"]["until_ms"] = lines[-2]["events"][0]["until_ms"] = WEEK_ON
    assert audit(export_of(rechained(lines))).fault.check == "time"


@pytest.mark.parametrize(
    ("options", "until_ms"),
    [
        ({"clock": Clock(seconds=HOUR - 1)}, WEEK_ON),
        ({"clock": None}, WEEK_ON),
        ({"days_off": False}, WEEK_ON),
        ({}, START_MS),
        ({}, START_MS + YEAR_MS + 1),
    ],
)
def test_days_off_stop_only_a_slow_clock_that_allows_them_and_for_a_year_at_most(options, until_ms):
    assert slow_table(**options).act(DaysOff(seat=0, until_ms=until_ms)) is Refusal.NO_DAYS_OFF


def test_the_table_logs_days_off_that_it_has_not_heard_of_in_place_of_a_timeout():
    table = slow_table()
    step = checked(table, table.game.deadline_ms + 400, {0: WEEK_ON}).step
    assert step.events == [ev.DaysOffTaken(seat=0, until_ms=WEEK_ON)]
    assert step.game.deadline_ms == WEEK_ON


def test_the_table_logs_their_end_and_gives_nothing_back_for_an_outage_during_them():
    table = slow_table()
    table.wait(12 * HOUR)
    table.act(DaysOff(seat=0, until_ms=WEEK_ON))
    outage = [Downtime(WEEK_ON - 2 * HOUR_MS, WEEK_ON - HOUR_MS)]
    assert due_ms(table.game, SETTINGS, table.now_ms) == WEEK_ON
    assert checked(table, WEEK_ON - HOUR_MS, {0: WEEK_ON}, outage).due_ms == WEEK_ON
    step = checked(table, WEEK_ON + 400, {0: WEEK_ON}, outage).step
    assert step.events == [ev.DaysOffEnded(seat=0)]
    assert step.game.deadline_ms == table.game.deadline_ms


def test_a_game_with_no_clock_does_not_expire_on_a_player_who_has_days_off():
    table = random_game(1, until=lambda state: state.round == 2)
    seat, expiry = table.state.decision.seat, due_ms(table.game, SETTINGS, table.now_ms)
    spared = checked(table, expiry, {seat: expiry + 1})
    assert (spared.step, spared.due_ms) == (None, expiry + 1 + DAY_MS)
    assert checked(table, expiry, {1 - seat: expiry + 1}).step.events == [
        ev.SeatAbandoned(seat=seat)
    ]
