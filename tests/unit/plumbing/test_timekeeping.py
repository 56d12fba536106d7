"""Time counts against a player only while they could have moved."""

import random

import pytest

from stoneage.config.settings import DAY, Settings
from stoneage.gameplay.clock_outage import GRACE_MS
from stoneage.gameplay.scheduling import due_ms
from stoneage.history.commit import Commit
from stoneage.history.downtime import Downtime, downtime_since
from stoneage.proof.verdict import audit
from stoneage.rules.events import Clock
from stoneage.store.queues.requests import Check
from stoneage.table import timekeeping
from tests.support.games import OPEN, PERSON, START_MS, Table, random_game, rechained
from tests.support.samples import export_of

HOUR = 3600


class Watched:
    """A game, and the table's sweeps over it."""

    def __init__(self, table):
        self.table, self.downtimes = table, []

    def outage(self, seconds):
        start = self.table.now_ms
        self.table.wait(seconds)
        self.downtimes.append(Downtime(start, self.table.now_ms))

    def check(self):
        """The outcome. Any commit in it is appended."""
        table = self.table
        request = Check(at_ms=table.now_ms, resumed_ms=0)
        outcome = timekeeping.check(table.game, request, self.downtimes, table.now_ms, Settings())
        if outcome.step:
            assert table.act(Commit.model_validate_json(outcome.step.entry.commit).cause) is None
            assert audit(export_of(table.lines)).fault is None
        return outcome


def test_downtime_is_counted_once_however_periods_overlap():
    rng = random.Random(1)
    for _ in range(300):
        periods = [Downtime(*sorted(rng.sample(range(40), 2))) for _ in range(rng.randrange(5))]
        since = rng.randrange(40)
        lost = {ms for start, end in periods for ms in range(start, end) if ms >= since}
        assert downtime_since(periods, since) == len(lost), (periods, since)


def test_a_deadline_moves_by_each_outage_once_so_nightly_restarts_do_not_stop_the_clock():
    game = Watched(Table(clock=Clock(seconds=3 * DAY, bank_seconds=60)))
    first = game.table.game.deadline_ms
    for night in (1, 2, 3):
        game.table.wait(DAY)
        game.outage(30)
        assert game.check().step
        assert game.check().step is None
        assert game.table.game.deadline_ms == first + night * (30_000 + GRACE_MS)
    game.table.now_ms = game.table.game.deadline_ms
    assert game.check().notify == ["bots"]


def test_outages_that_were_not_made_good_add_up_but_never_give_more_than_the_full_time():
    game = Watched(Table(clock=Clock(seconds=60)))
    game.outage(100)
    game.table.wait(1)
    game.outage(100)
    game.check()
    assert game.table.game.deadline_ms == game.table.now_ms + 60_000


def test_a_game_of_version_1_has_its_clock_restarted():
    game = Watched(Table(clock=Clock(seconds=HOUR), rules=1))
    game.table.wait(1800)
    game.outage(30)
    assert [event.type for event in game.check().step.events] == ["ClockRestarted"]


def all_away():
    table = Table(clock=Clock(seconds=10))
    table.time_out()
    table.time_out()
    return table


@pytest.mark.parametrize(
    ("make", "limit", "event"),
    [
        (lambda: Table([PERSON, OPEN]), DAY, "GameAborted"),
        (lambda: Table(rules=1), 14 * DAY, "GameAborted"),
        (lambda: random_game(1, until=lambda state: state.round == 2), 14 * DAY, "SeatAbandoned"),
        (all_away, HOUR, "WaitEnded"),
    ],
)
def test_no_limit_on_waiting_runs_while_the_server_is_down(make, limit, event):
    game = Watched(make())
    game.table.wait(limit - 60)
    game.outage(30 * DAY)
    assert game.check().due_ms == game.table.now_ms + 60_000
    game.table.wait(60)
    assert game.check().step.events[0].type == event


def test_a_clock_that_jumps_ahead_and_back_leaves_the_deadline_near():
    game = Watched(Table(clock=Clock(seconds=60)))
    game.table.wait(20)
    game.outage(15 * DAY)
    game.check()
    game.table.now_ms = START_MS + 26_000
    game.downtimes = [Downtime(START_MS + 20_000, game.table.now_ms)]
    assert due_ms(game.table.game, Settings(), game.table.now_ms) == 0
    assert game.check().step.events[0].type == "TimeCorrected"
    assert game.table.game.deadline_ms == game.table.now_ms + 40_000 + GRACE_MS
    assert game.check().step is None
    game.table.move()
    assert game.table.game.deadline_ms == game.table.now_ms + 60_000


def test_only_a_correction_may_be_dated_before_the_last_commit():
    table = Table()
    table.move()
    lines = table.lines
    lines[-1]["at"] = "2025-01-01T00:00:00.000Z"
    assert audit(export_of(rechained(lines))).fault.check == "time"
