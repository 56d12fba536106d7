"""Days off: the allowance, and what they do to a game's clocks."""

import random

import pytest

from stoneage.config.settings import Settings
from stoneage.gameplay.scheduling import due_ms
from stoneage.history.days_off import DAY_MS, YEAR_MS, Period, days_left, end, take
from stoneage.history.downtime import Downtime
from stoneage.history.times import format_time
from stoneage.proof.verdict import audit
from stoneage.rules import events as ev
from stoneage.rules.causes import Abandon, Abort, DaysOff
from stoneage.rules.events import Clock
from stoneage.rules.house_rules import HouseRules
from stoneage.rules.refusals import Refusal
from stoneage.store.queues.requests import Check
from stoneage.table.timekeeping import check
from stoneage.views.view import view_of
from tests.support.games import START_MS, Table, rechained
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


def test_taking_them_again_can_only_make_them_longer():
    taken = take((), 3, 5, START_MS)
    assert take(taken, 3, 5, START_MS + 999) == taken
    assert take(taken, 5, 5, START_MS + 999) == (Period(START_MS, START_MS + 5 * DAY_MS),)
    assert take(taken, 6, 5, START_MS + 999) == "too_few"
    assert take(taken, 2, 5, START_MS + 999) == "shorter"


def test_days_come_back_a_year_after_they_began():
    taken = take((), 30, 30, START_MS)
    assert take(taken, 1, 30, START_MS + YEAR_MS - 1) == "too_few"
    assert len(take(taken, 30, 30, START_MS + YEAR_MS)) == 1


def test_a_running_clock_keeps_the_time_that_it_had_left():
    table = slow_table()
    table.wait(4 * HOUR)
    table.act(DaysOff(seat=0, until_ms=WEEK_ON))
    assert table.game.deadline_ms == WEEK_ON + 11 * HOUR_MS
    assert view_of(table.game)["days_off"] == [format_time(WEEK_ON), None]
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
        ({"clock": None, "days_off": False}, WEEK_ON),
        ({"days_off": False}, WEEK_ON),
        ({}, START_MS),
        ({}, START_MS + YEAR_MS + 1),
    ],
)
def test_days_off_are_refused_if_ruled_out_under_a_fast_clock_and_beyond_a_year(options, until_ms):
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


def test_with_no_clock_they_are_logged_and_the_wait_starts_afresh_when_they_end():
    table = Table().play(random.Random(1), until=lambda state: state.round == 2)
    seat, expiry = table.state.decision.seat, due_ms(table.game, SETTINGS, table.now_ms)
    back = expiry + 20 * DAY_MS
    assert checked(table, expiry, {seat: back}).step.events == [
        ev.DaysOffTaken(seat=seat, until_ms=back)
    ]
    table.act(DaysOff(seat=seat, until_ms=back))
    assert view_of(table.game)["days_off"][seat] == format_time(back)
    assert checked(table, back - 1, {seat: back}).due_ms == back
    for expiring in (Abandon(seat=seat), Abort(by="clock")):
        assert table.act(expiring) is Refusal.NOT_WAITING

    ended = checked(table, back, {seat: back}).step
    assert ended.events == [ev.DaysOffEnded(seat=seat)]
    assert due_ms(ended.game, SETTINGS, back) == back + SETTINGS.idle_seconds * 1000
    assert "days_off" not in view_of(ended.game)


def test_with_no_clock_the_days_off_of_one_player_do_not_spare_another():
    table = Table().play(random.Random(1), until=lambda state: state.round == 2)
    seat, back = table.state.decision.seat, table.now_ms + 30 * DAY_MS
    table.act(DaysOff(seat=1 - seat, until_ms=back))
    expiry = table.now_ms + SETTINGS.idle_seconds * 1000
    assert checked(table, expiry, {1 - seat: back}).step.events == [ev.SeatAbandoned(seat=seat)]
