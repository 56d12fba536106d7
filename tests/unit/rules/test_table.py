"""Joining, leaving, coming back, and what that does to the result."""

import random

import pytest

from stoneage.history import writing
from stoneage.rules import events as ev
from stoneage.rules.causes import Abort, Answer, Leave, Reissue, Resign, Return
from stoneage.rules.chance import nonce_hash
from stoneage.rules.engine import PHASES
from stoneage.rules.events import Clock
from stoneage.rules.moves import Place
from stoneage.rules.refusals import Refusal
from stoneage.rules.table import may_abort
from tests.support.games import BOT, OPEN, PERSON, Table, random_game

CLOCK = Clock(seconds=10)
HUNT = Place(spot="hunt", people=1)


def until_asked(table, seat):
    while table.state.decision.seat != seat:
        table.move()


def miss(table, seat, times):
    for _ in range(times):
        until_asked(table, seat)
        assert table.time_out() is None


def test_a_seat_that_is_left_is_open_and_a_late_repeat_unseats_nobody():
    table = Table([PERSON, OPEN, OPEN])
    table.join(1, "gone")
    assert table.act(Leave(seat=1, count=1)) is None
    assert (table.state.seats[1].open, table.game.secrets.nonces) == (True, ("", "", ""))
    assert table.act(Leave(seat=1, count=2)) is Refusal.NO_SUCH_SEAT
    table.join(1, "next")
    assert table.act(Leave(seat=1, count=1)) is Refusal.NO_SUCH_SEAT
    assert Table([PERSON, OPEN], rules=1).act(Leave(seat=0, count=1)) is Refusal.OLDER_RULES


def test_a_game_starts_once_no_seat_is_open():
    table = Table([PERSON, OPEN, OPEN, BOT])
    table.join(2, "abc")
    assert table.steps[-1].events == [ev.SeatTaken(seat=2, nonce_hash=nonce_hash("abc"))]
    assert (table.state.status, table.state.decision) == ("waiting", None)
    table.join(1)
    assert (table.state.status, table.state.round, table.state.deck) == ("playing", 1, 32)
    assert [stack.left for stack in table.state.stacks] == [7] * 4
    for tribe in table.state.tribes:
        assert (tribe.people, tuple(tribe.goods), tribe.score) == (5, (12, 0, 0, 0, 0), 0)


@pytest.mark.parametrize(
    ("seat", "refusal"),
    [
        (0, Refusal.INVITATION_SPENT),
        (2, Refusal.NO_SUCH_SEAT),
        (3, Refusal.NO_SUCH_SEAT),
        (-2, Refusal.NO_SUCH_SEAT),
    ],
)
def test_only_an_open_seat_can_be_joined(seat, refusal):
    assert Table([PERSON, OPEN, BOT]).join(seat) is refusal


@pytest.mark.parametrize("action", [Resign(seat=0), Return(seat=0)])
def test_nobody_resigns_or_returns_before_the_start(action):
    assert Table([PERSON, OPEN]).act(action) is Refusal.NOT_STARTED


def test_an_answer_names_the_open_decision_and_its_seat():
    table = Table()
    seat = table.state.decision.seat
    stale = Answer(by="player", seat=seat, decision=2, move=HUNT)
    foreign = Answer(by="player", seat=1 - seat, decision=1, move=HUNT)
    assert writing.answer(table.game, stale, table.now_ms, PHASES) is Refusal.DECISION_NOT_OPEN
    assert writing.answer(table.game, foreign, table.now_ms, PHASES) is Refusal.NOT_YOUR_TURN


def test_bots_and_people_move_only_for_their_own_seats():
    table = Table([PERSON, BOT])
    until_asked(table, 0)
    assert table.move(by="bot") is Refusal.NOT_A_BOTS_SEAT
    until_asked(table, 1)
    assert table.move(by="player") is Refusal.NO_SUCH_SEAT


def test_a_bot_plays_a_resigned_seat_out_and_the_player_cannot_come_back():
    table = Table([PERSON] * 3)
    table.act(Resign(seat=0))
    until_asked(table, 0)
    assert table.move(by="player") is Refusal.RESIGNED
    assert table.act(Return(seat=0)) is Refusal.RESIGNED
    assert table.act(Resign(seat=0)) is Refusal.RESIGNED
    assert table.move(by="bot") is None


@pytest.mark.parametrize("kind", ["place", "resolve", "tools", "pick_die", "feed"])
def test_the_game_is_scored_at_once_when_one_seat_is_left_and_nobody_wins_by_leaving(kind):
    table = random_game(3, until=lambda state: state.round > 3 and state.decision.kind == kind)
    assert not table.state.over
    for seat in (0, 1):
        resigned = writing.act(table.game, Resign(seat=seat), table.now_ms).game
        result = writing.follow(resigned, table.now_ms, PHASES).game.state.result
        assert (result.reason, result.winners) == ("resignation", (1 - seat,))
        assert (result.scores[seat].forfeited, result.scores[seat].rank) == (True, 2)


def test_under_version_1_forfeited_seats_rank_last_and_by_their_points_among_themselves():
    table = random_game(2, players=4, until=lambda state: state.round == 6, rules=1)
    leaders = sorted(range(4), key=lambda seat: -table.state.tribes[seat].score)[:2]
    for seat in leaders:
        table.act(Resign(seat=seat))
    scores = sorted(table.play(random.Random(0)).state.result.scores, key=lambda each: each.rank)
    assert [score.forfeited for score in scores] == [False, False, True, True]
    assert scores[0].total > scores[1].total < scores[2].total > scores[3].total


def test_three_misses_in_a_row_seat_a_stand_in():
    table = Table(clock=CLOCK)
    miss(table, 0, 2)
    assert not table.state.seats[0].played_by_bot
    miss(table, 0, 1)
    assert table.events.count(ev.ClockExpired(seat=0)) == 3
    assert table.events.count(ev.StandInSeated(seat=0)) == 1
    until_asked(table, 0)
    assert table.game.deadline_ms is None
    assert table.move(by="bot") is None


def test_a_move_of_ones_own_wipes_out_earlier_misses():
    table = Table(clock=CLOCK)
    miss(table, 0, 2)
    until_asked(table, 0)
    table.move()
    miss(table, 0, 2)
    assert not table.state.seats[0].stand_in


@pytest.mark.parametrize("returns", [False, True])
def test_a_seat_is_forfeited_if_its_stand_in_still_holds_it_at_the_end(returns):
    table = Table(clock=CLOCK)
    assert table.act(Return(seat=0)) is Refusal.NOT_AWAY
    miss(table, 0, 3)
    if returns:
        table.act(Return(seat=0))
    result = table.play(random.Random(1)).state.result
    assert result.scores[0].forfeited is not returns


def test_a_player_may_abort_until_their_own_first_placement():
    table = Table()
    first = table.state.decision.seat
    table.move()
    assert table.act(Abort(by="player", seat=first)) is Refusal.TOO_LATE_TO_ABORT
    assert table.act(Abort(by="player", seat=1 - first)) is None
    assert (table.state.status, table.state.decision, table.state.result) == ("aborted", None, None)


def test_nobody_aborts_when_their_people_are_off_the_board_again():
    table = random_game(1, until=lambda state: state.round == 2)
    assert table.act(Abort(by="player", seat=0)) is Refusal.TOO_LATE_TO_ABORT


def test_only_a_seated_person_may_abort():
    state = Table([PERSON, OPEN, BOT]).state
    assert [may_abort(state, seat) for seat in range(3)] == [True, False, False]


@pytest.mark.parametrize("abort", [Abort(by="player"), Abort(by="operator", seat=0)])
def test_a_players_abort_names_a_seat_and_no_other_does(abort):
    assert Table().act(abort) is Refusal.NO_SUCH_SEAT


@pytest.mark.parametrize(
    ("seats", "by", "reason"),
    [
        ([PERSON, OPEN], "clock", "never_started"),
        ([PERSON, PERSON], "clock", "abandoned"),
        ([PERSON, PERSON], "operator", "operator"),
        ([PERSON, PERSON], "moderator", "moderator"),
        ([PERSON, OPEN], "platform", "platform"),
    ],
)
def test_an_abort_gives_its_reason_and_reveals_the_seed(seats, by, reason):
    table = Table(seats)
    table.act(Abort(by=by))
    assert table.steps[-1].events == [
        ev.GameAborted(reason=reason),
        ev.SeedRevealed(seed="01" * 32, nonces=("", "")),
    ]
    assert table.act(Abort(by=by)) is Refusal.GAME_OVER


def test_a_game_that_the_first_release_must_read_knows_no_moderator():
    assert Table(rules=1).act(Abort(by="moderator")) is Refusal.OLDER_RULES


def test_between_decisions_the_table_can_only_abort():
    between = Table().steps[0].game
    assert between.state.decision is None
    assert writing.act(between, Resign(seat=0), 0) is Refusal.SERVICE_AT_WORK
    assert writing.act(between, Abort(by="operator"), 0).game.state.status == "aborted"


def test_a_token_is_reissued_once_for_each_count():
    table = Table()
    assert table.act(Reissue(seat=1, count=1)) is None
    assert table.act(Reissue(seat=1, count=1)) is Refusal.ALREADY_REISSUED
    assert table.act(Reissue(seat=1, count=2)) is None
