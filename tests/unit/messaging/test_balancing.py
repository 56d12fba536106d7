"""Partitions are dealt evenly, and mostly stay where they are."""

import pytest

from stoneage.messaging.balancing import deal


def copies(count):
    return frozenset(f"copy-{number}" for number in range(count))


@pytest.mark.parametrize("partitions", [1, 2, 7, 16, 256])
@pytest.mark.parametrize("count", [1, 2, 3, 4, 20])
def test_each_partition_goes_to_one_copy_and_the_shares_are_even(count, partitions):
    shares = deal(copies(count), partitions)
    assert set(shares) == copies(count)
    assert sorted(each for share in shares.values() for each in share) == list(range(partitions))
    sizes = [len(share) for share in shares.values()]
    assert max(sizes) - min(sizes) <= 1


def test_a_new_copy_moves_few_partitions_besides_its_own_share():
    before, after = deal(copies(7), 256), deal(copies(8), 256)
    moved = sum(len(before[copy] - after[copy]) for copy in before)
    assert 32 <= moved <= 64
