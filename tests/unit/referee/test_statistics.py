"""The referee's figures, against printed tables and against simulated truth."""

import random
from itertools import combinations

import pytest

from stoneage.proof.names import Player
from stoneage.referee.agreement import agreement_with
from stoneage.referee.dice import Dice
from stoneage.referee.meetings import Meetings
from stoneage.referee.reading import Identity, SeatFacts
from stoneage.referee.thinking import Thinking
from stoneage.referee.uncertainty import ByGame, chi_square_of_equal_shares, holm, t_95, t_tail
from stoneage.rules.events import Score


@pytest.mark.parametrize(
    ("degrees", "bound"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (120, 1.980)]
)
def test_students_t_is_that_of_the_tables(degrees, bound):
    assert t_95(degrees) == pytest.approx(bound, abs=0.001)
    assert t_tail(-bound, degrees) == pytest.approx(0.975, abs=0.0001)


@pytest.mark.parametrize(("outcomes", "bound", "p"), [(6, 11.07, 0.05), (36, 57.342, 0.01)])
def test_chi_square_is_that_of_the_tables(outcomes, bound, p):
    off = (bound * 100 / 2) ** 0.5
    counts = [100 + off, 100 - off, *[100] * (outcomes - 2)]
    assert chi_square_of_equal_shares(counts) == pytest.approx((bound, p), rel=0.001)


def test_holm_multiplies_by_the_tests_that_are_left_and_keeps_their_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def rate_of(*games):
    rate = ByGame()
    for same in games:
        rate.add(20, same)
    return rate


def test_an_interval_holds_the_true_rate_even_if_whole_games_differ():
    rng = random.Random(1)
    rates = [rate_of(*[rng.choice((2, 10, 18)) for _ in range(8)]) for _ in range(400)]
    intervals = [each["rate_interval"] for each in agreement_with("random", rates)[1]]
    assert 0.93 < sum(low <= 0.5 <= high for low, high in intervals) / 400 < 1


def test_a_player_is_tested_against_enough_others_and_only_with_enough_games():
    others = [rate_of(6 + n % 3, 7, 8, 6 + n % 4) for n in range(12)]
    typical, (copier, brief, *honest) = agreement_with(
        "strong", [rate_of(20, 19, 20), rate_of(20, 20), *others]
    )
    assert (typical, brief["test"]) == (pytest.approx(0.36, abs=0.02), None)
    assert copier["test"]["p"] < 0.001 < 0.1 < min(each["test"]["p"] for each in honest)
    assert agreement_with("strong", others[:7])[0] is None


def test_thinking_times_are_right_to_within_a_bucket():
    thinking = Thinking()
    thinking.add(range(100, 10_001, 100))
    found = thinking.report()
    percentiles = [found[f"{name}_seconds"] for name in ("p10", "median", "p90")]
    assert percentiles == pytest.approx([1, 5, 9], rel=0.03)
    assert (found["share_under_a_second"], found["geometric_mean_seconds_interval"]) == (0.09, None)


def test_dice_with_equal_faces_in_a_fixed_order_fail_only_the_test_of_sequence():
    dice = Dice()
    dice.add(bytes([1, 2, 3, 4, 5, 6] * 100))
    found = dice.report()
    assert (found["faces"]["test"]["p"], found["sequence"]["test"]["p"] < 1e-9) == (1, True)


def duel(points):
    best = max(points.values())
    return [
        SeatFacts(
            *(Identity("name", name), Player(), False, None, [], [], 0, None),
            Score.model_construct(total=total, rank=1 + (total < best), forfeited=False),
        )
        for name, total in points.items()
    ]


def test_a_pair_gains_by_thrown_games_and_not_by_being_stronger():
    rng, meetings = random.Random(2), Meetings()
    strength = dict.fromkeys("abcdefghij", 150) | {"a": 230}
    for one, other in [(x, y) for x in strength for y in strength if x < y] * 6:
        points = {name: round(rng.gauss(strength[name], 20)) for name in (one, other)}
        meetings.add(duel(points | ({"c": 70} if (one, other) == ("c", "d") else {})))
    pairs = {one.value + other.value: found for one, other, found in meetings.pairs()}
    assert [pair for pair, found in pairs.items() if found["test"]["p"] < 0.001] == ["dc"]
    low, high = pairs["dc"]["gain_interval"]
    assert (low < 80 < high, pairs["dc"]["ahead"], pairs["dc"]["games_by_chance"]) == (
        True,
        [6, 0],
        6,
    )


def test_an_erratic_players_intervals_hold_the_true_gain_of_nothing():
    rng, held = random.Random(3), []
    spread = dict.fromkeys("abcdefgh", 10) | {"a": 60}
    for _ in range(40):
        meetings = Meetings()
        for pair in [*combinations(spread, 2)] * 5:
            meetings.add(duel({name: round(rng.gauss(150, spread[name])) for name in pair}))
        for one, other, found in meetings.pairs():
            if "a" in (one.value, other.value):
                held.append(found["gain_interval"][0] <= 0)
    assert sum(held) / len(held) > 0.95
