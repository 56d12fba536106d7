"""What an ended game comes to, and what it does to ratings."""

import random

import pytest

from bench.skill import TABLE_SIZES, simulate
from stoneage.history.ratings import PROVISIONAL_GAMES, Entrant, Rating, rate
from stoneage.history.record import Record
from stoneage.history.results import result_of
from stoneage.history.stored_game import StoredGame
from stoneage.rules.causes import Abort, Resign
from stoneage.rules.house_rules import HouseRules
from tests.support import samples
from tests.support.games import BOT, PERSON, Table


def result(table, **changes):
    """As if it was created as a rated game among accounts."""
    seats = range(table.state.players)
    fields = {"players": str(len(seats)), "rated": "1", **{f"account:{n}": f"a{n}" for n in seats}}
    record = Record({name: value for name, value in (fields | changes).items() if value})
    return result_of(StoredGame(table.game.id, record, table.entries))


def conceded(seats=(PERSON, PERSON), **options):
    table = Table(seats, **options)
    assert table.act(Resign(seat=0)) is None
    return table


def outcomes(table):
    return [seat.outcome for seat in result(table).seats]


def test_a_result_has_each_seats_rank_and_score():
    table = samples.plain()
    found, scores = result(table), table.state.result.scores
    assert (found.pool, found.status, found.ended_ms) == ("group", "finished", table.game.at_ms)
    assert [(seat.rank, sum(seat.points)) for seat in found.seats] == [
        (score.rank, score.total) for score in scores
    ]
    assert outcomes(table) == ["won" if score.rank == 1 else "lost" for score in scores]


def test_resigning_is_told_from_staying_away():
    assert outcomes(conceded()) == ["resigned", "won"]
    assert sorted(outcomes(samples.deserted()[1])) == ["timed_out", "timed_out", "won"]


def test_a_running_game_has_no_result_and_an_aborted_one_is_not_rated():
    table = Table()
    assert result(table) is None
    table.act(Abort(by="operator"))
    assert (result(table).status, result(table).pool) == ("aborted", None)


@pytest.mark.parametrize(
    ("options", "record", "pool"),
    [
        ({}, {}, "duel"),
        ({}, {"rated": None}, None),
        ({}, {"account:1": None}, None),
        ({}, {"account:1": "a0"}, None),
        ({"seats": (PERSON, BOT)}, {}, None),
        ({"seed_chosen": True}, {}, None),
        ({"house_rules": HouseRules(must_feed=True)}, {}, None),
    ],
)
def test_only_a_standard_game_among_accounts_that_was_created_as_rated_counts(
    options, record, pool
):
    assert result(conceded(**options), **record).pool == pool


def test_the_first_win_and_the_first_loss_move_a_rating_alike():
    won, lost = rate([Entrant(Rating(), 1, left=False), Entrant(Rating(), 2, left=False)])
    assert (won.shown, lost.shown, won.games) == (1560, 1440, 1)
    assert won.provisional
    assert not won._replace(games=PROVISIONAL_GAMES).provisional


def test_whoever_leaves_loses_and_gains_nothing_by_a_stand_ins_rank():
    rng = random.Random(1)
    for _ in range(200):
        entrants = [
            Entrant(Rating(rng.uniform(1200, 1800), rng.uniform(40, 200)), rank, rng.random() < 0.5)
            for rank in range(1, rng.randint(2, 4) + 1)
        ]
        after = rate(entrants)
        assert after == rate([each._replace(rank=1) if each.left else each for each in entrants])
        for entrant, rating in zip(entrants, after, strict=True):
            assert rating.value < entrant.rating.value or not entrant.left


@pytest.mark.parametrize("sizes", TABLE_SIZES.values())
def test_ratings_come_to_the_order_of_players_of_known_strength(sizes):
    found = simulate(1, sizes, 200, near=False, rounds=20)
    assert found[5]["rank_correlation"] < 0.85 < found[20]["rank_correlation"]
