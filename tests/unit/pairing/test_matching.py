"""Who is seated with whom."""

import itertools
import math
import random

import pytest

from stoneage.pairing.matching import MAX_TRIED, Seeker, match, rating_range


def seeker(name, rating=1500, waited=0, players=2, pace="live"):
    return Seeker(name, players, pace, rating, waited * 1000)


def tables(*seekers, apart=()):
    apart = set(map(frozenset, apart))
    return ["".join(each.account for each in table) for table in match(seekers, apart)]


def pairs_in(seekers):
    return set(map(frozenset, itertools.combinations([each.account for each in seekers], 2)))


def test_only_those_who_want_the_same_size_and_pace_meet():
    others = seeker("b", pace="slow"), seeker("c", players=3), seeker("d", players=3)
    assert tables(seeker("a"), *others) == []
    assert tables(seeker("a"), *others, seeker("e", players=3)) == ["cde"]


def test_the_nearest_rating_is_taken_from_either_side():
    first = seeker("a", 1500, waited=1)
    assert tables(first, seeker("b", 1440), seeker("c", 1550)) == ["ac"]
    assert tables(first, seeker("b", 1460), seeker("c", 1550)) == ["ab"]


@pytest.mark.parametrize(("pace", "seconds"), [("live", 10), ("slow", 100)])
def test_the_range_widens_with_the_wait(pace, seconds):
    far = seeker("b", 1800, pace=pace)
    assert tables(seeker("a", waited=seconds - 1, pace=pace), far) == []
    assert tables(seeker("a", waited=seconds, pace=pace), far) == ["ab"]


@pytest.mark.parametrize(("pace", "seconds"), [("live", 60), ("slow", 600)])
def test_in_the_end_anyone_will_do(pace, seconds):
    far = seeker("b", 9000, pace=pace)
    assert tables(seeker("a", waited=seconds - 1, pace=pace), far) == []
    assert tables(seeker("a", waited=seconds, pace=pace), far) == ["ab"]


def test_the_longest_waiter_chooses_first():
    assert tables(seeker("a", 1500), seeker("b", 1501), seeker("c", 1560, waited=1)) == ["cb"]


@pytest.mark.parametrize("rating", [1450, 1500, 1550])
def test_among_equal_ratings_the_longer_waiter_is_chosen(rating):
    equals = seeker("b", rating), seeker("c", rating, waited=2), seeker("d", rating, waited=1)
    assert tables(seeker("a", waited=3), *equals) == ["ac", "db"]


def test_a_block_holds_however_long_the_wait():
    two = seeker("a", waited=9999), seeker("b", waited=999)
    assert tables(*two, apart=["ab"]) == []
    assert tables(*two, seeker("c", 2500), apart=["ab"]) == ["ac"]


def test_someone_who_has_blocked_most_of_the_queue_holds_up_nobody():
    queue = [seeker(name, waited=-at, players=3) for at, name in enumerate("abcd")]
    assert tables(*queue, apart=["bc", "bd"]) == ["cad"]


@pytest.mark.parametrize("seed", range(30))
def test_any_crowd_is_seated_by_the_rules(seed):
    chance = random.Random(seed)
    crowd = [
        seeker(
            f"p{number}",
            round(chance.gauss(1500, 400), -1),
            chance.randrange(20),
            chance.randint(2, 4),
            chance.choice(["live", "slow"]),
        )
        for number in range(120)
    ]
    apart = {frozenset(each.account for each in chance.sample(crowd, 2)) for _ in range(seed * 40)}
    found = match(crowd, apart)
    seated = [each for table in found for each in table]
    assert len(set(seated)) == len(seated) > 0
    for table in found:
        first = max(table, key=lambda each: each.waited_ms)
        assert {(each.players, each.pace) for each in table} == {(len(table), first.pace)}
        within = rating_range(first.pace, first.waited_ms)
        assert all(abs(each.rating - table[0].rating) <= within for each in table)
        assert not apart & pairs_in(table)
    assert match(chance.sample(crowd, len(crowd)), apart) == found
    unblocked = [each for table in match(crowd, set()) for each in table]
    assert match(set(crowd) - set(unblocked), set()) == []


class CountedBlocks(set):
    asked = 0

    def __contains__(self, pair):
        self.asked += 1
        return super().__contains__(pair)


def test_the_work_for_each_seeker_is_bounded_even_if_all_block_all():
    crowd = [seeker(f"p{number}", number, waited=math.inf) for number in range(3 * MAX_TRIED)]
    apart = CountedBlocks(pairs_in(crowd))
    assert match(crowd, apart) == []
    assert apart.asked < MAX_TRIED * len(crowd)
