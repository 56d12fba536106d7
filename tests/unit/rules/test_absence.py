"""Players who are away or leave: when the game waits for them, and who wins."""

import random

import pytest

from stoneage.proof.verdict import audit
from stoneage.rules import events as ev
from stoneage.rules.causes import Abandon, Abort, Extend, Pause, PlayOn, Resign, Return
from stoneage.rules.events import Clock
from stoneage.rules.refusals import Refusal
from stoneage.rules.table import when_waiting_ends
from tests.support.games import BOT, PERSON, Table, keen_move, random_game
from tests.support.samples import export_of

CLOCK = Clock(seconds=10)


def play(table, misses=lambda seat, nth: False, after_miss=None, until=lambda state: False):
    """`misses(seat, nth)` says whether a person lets their nth decision's time run out."""
    rng = random.Random(5)
    while not table.state.over and not until(table.state):
        state = table.state
        seat = state.decision.seat
        if state.all_away:
            assert table.act(PlayOn()) is None
        elif table.game.deadline_ms and misses(seat, state.decisions_of[seat]):
            table.now_ms = table.game.deadline_ms
            assert table.move(keen_move(state, rng), by="clock") is None
            if after_miss and not table.state.over:
                after_miss(seat)
        else:
            assert table.move(keen_move(state, rng)) is None
    assert audit(export_of(table.lines)).fault is None
    return table.state


def everyone_away(seats=(PERSON, PERSON), **options):
    table = Table(seats, clock=CLOCK, **options)
    play(table, lambda *_: True, until=lambda state: state.all_away or state.round > 1)
    return table


def by_rank(state):
    return [score.seat for score in sorted(state.result.scores, key=lambda score: score.rank)]


@pytest.mark.parametrize("seats", [(PERSON, PERSON), (PERSON, BOT), (PERSON, BOT, PERSON, PERSON)])
def test_once_every_person_has_missed_their_latest_move_the_game_waits(seats):
    table = everyone_away(seats)
    assert table.events.count(ev.ClockExpired(seat=0)) == 1
    assert (table.state.all_away, table.game.deadline_ms) == (True, None)
    table.wait(10**6)
    assert table.move(by="clock") is Refusal.TIME_NOT_UP
    assert table.move(by="bot") is Refusal.NOT_A_BOTS_SEAT


@pytest.mark.parametrize("how", ["moves", "another returns", "the wait ends"])
def test_the_game_goes_on_with_a_full_clock(how):
    table = everyone_away()
    table.wait(3000)
    if how == "moves":
        assert table.move() is None
    else:
        other = Return(seat=1 - table.state.decision.seat)
        assert table.act(other if how == "another returns" else PlayOn()) is None
    assert (table.state.all_away, table.game.deadline_ms) == (False, table.now_ms + 10_000)


def test_a_stand_in_waits_too_when_the_last_person_goes():
    table = Table(clock=CLOCK)
    play(table, lambda seat, _: seat == 0, until=lambda state: state.seats[0].stand_in)
    play(table, until=lambda state: state.round == 3 and state.decision.seat == 1)
    table.time_out()
    assert (table.state.decision.seat, table.state.bot_to_move) == (0, False)
    assert table.act(Return(seat=1)) is None
    assert table.state.bot_to_move


def test_the_game_waits_once_for_each_absence():
    table = everyone_away()
    play(table, lambda *_: True, until=lambda state: state.round == 3)
    assert table.events.count(ev.WaitEnded()) == 1
    table.act(Return(seat=0))
    assert play(table, lambda *_: True).result.winners == ()
    assert table.events.count(ev.WaitEnded()) == 2


def test_who_left_later_ranks_higher_whatever_a_bot_scored_for_them():
    for first, second in ((0, 1), (1, 0)):
        table = Table([PERSON] * 3)
        table.act(Resign(seat=first))
        play(table, until=lambda state: state.round == 6)
        table.act(Resign(seat=second))
        assert by_rank(table.state) == [2, second, first]


def test_resigning_under_a_stand_in_does_not_make_the_leaving_later():
    table = Table([PERSON] * 3, clock=CLOCK)
    play(table, lambda seat, _: seat == 0, until=lambda state: state.round == 3)
    table.act(Resign(seat=1))
    table.act(Resign(seat=0))
    assert by_rank(table.state) == [2, 1, 0]


@pytest.mark.parametrize(
    ("back", "last"), [("returns", 0), ("returns and resigns", 0), ("moves and resigns", 1)]
)
def test_only_a_move_makes_an_absent_player_one_who_left_later(back, last):
    table = Table([PERSON] * 4, clock=CLOCK)
    play(table, lambda seat, _: seat == 0, until=lambda state: state.round == 4)
    table.act(Resign(seat=1))
    assert table.act(Return(seat=0)) is None
    if back == "moves and resigns":
        play(table, until=lambda state: state.round == 5)
    if back != "returns":
        table.act(Resign(seat=0))
    state = play(table, lambda seat, _: seat == 0, lambda seat: table.act(Return(seat=seat)))
    assert by_rank(state)[2:] == [1 - last, last]


@pytest.mark.parametrize(("back_in_round", "forfeited"), [(3, False), (12, True)])
def test_a_player_who_returns_may_win_only_if_the_play_was_mostly_their_own(
    back_in_round, forfeited
):
    table = Table(clock=CLOCK)
    play(table, lambda seat, _: seat == 0, until=lambda state: state.round == back_in_round)
    assert table.act(Return(seat=0)) is None
    state = play(table)
    assert state.result.scores[0].forfeited is forfeited
    assert (0 in state.result.winners) <= (not forfeited)


def test_missing_every_second_move_forfeits_the_seat_too():
    state = play(Table(clock=CLOCK), lambda seat, nth: seat == 0 and nth % 2)
    assert (state.seats[0].stand_in, state.result.winners) == (False, (1,))
    assert state.result.scores[0].forfeited


def test_returning_after_every_miss_keeps_no_stand_in_away_and_wins_nothing():
    table = Table(clock=CLOCK)
    state = play(table, lambda seat, _: seat == 0, lambda seat: table.act(Return(seat=seat)))
    kinds = [
        event.type for event in table.events if event.type in ("ClockExpired", "StandInSeated")
    ]
    assert kinds[:6] == [*["ClockExpired"] * 3, "StandInSeated", "ClockExpired", "StandInSeated"]
    assert (state.result.winners, state.result.scores[0].forfeited) == ((1,), True)


@pytest.mark.parametrize(("rules", "winners"), [(1, ()), (2, (0,))])
def test_resigning_concedes_to_a_rival_who_is_away(rules, winners):
    table = Table(clock=CLOCK, rules=rules)
    play(table, lambda seat, _: seat == 0, until=lambda state: state.seats[0].stand_in)
    table.act(Resign(seat=1))
    assert play(table).result.winners == winners


def test_walking_away_from_a_game_with_no_clock_loses_it():
    table = random_game(1, until=lambda state: state.round == 4)
    gone = table.state.decision.seat
    assert table.act(Abandon(seat=1 - gone)) is Refusal.NOT_WAITING
    assert table.act(when_waiting_ends(table.state)) is None
    result = play(table).result
    assert (result.reason, result.winners) == ("abandonment", (1 - gone,))


def test_with_more_players_a_bot_takes_the_abandoned_seat():
    table = random_game(1, 3, until=lambda state: state.round == 4)
    gone = table.state.decision.seat
    table.act(when_waiting_ends(table.state))
    assert table.state.bot_to_move
    assert by_rank(play(table))[-1] == gone


def test_an_idle_game_is_aborted_where_nobody_is_denied_a_result():
    against_bots, paused = Table([PERSON, BOT]), everyone_away()
    play(against_bots, until=lambda state: state.round == 2 and state.decision.seat == 0)
    paused.act(Pause())
    old = random_game(1, until=lambda state: state.round == 4, rules=1)
    for table in (Table(), against_bots, paused, old):
        assert when_waiting_ends(table.state) == Abort(by="clock")


def test_a_game_of_version_1_keeps_its_rules():
    table = everyone_away(rules=1)
    assert (table.state.all_away, table.state.round) == (False, 2)
    assert table.act(Extend(ms=1)) is Refusal.OLDER_RULES
    play(table, lambda seat, _: seat == 0, until=lambda state: state.round == 12)
    table.act(Return(seat=0))
    assert not play(table).result.scores[0].forfeited
    assert {line["format"] for line in table.lines} == {1}
