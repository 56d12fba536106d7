"""Who plays with whom. It does no I/O, and reads no clock."""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice, pairwise
from typing import NamedTuple

from stoneage.history.ids import AccountId
from stoneage.pairing.paces import TERMS
from stoneage.store.pairing.seeks import Pace

# How many neighbours are tried for one seeker. It bounds the work, however many blocks there are.
MAX_TRIED = 100

# Pairs of accounts that must not share a table.
Apart = Set[frozenset[AccountId]]


class Seeker(NamedTuple):
    account: AccountId
    players: int
    pace: Pace
    rating: int
    waited_ms: int


def rating_range(pace: Pace, waited_ms: int) -> float:
    """How far the others' ratings may be from that of someone who has waited this long."""
    terms, seconds = TERMS[pace], max(waited_ms, 0) / 1000
    if seconds >= terms.anyone_after_seconds:
        return math.inf
    return terms.first_range + terms.range_per_second * seconds


def match(seekers: Iterable[Seeker], apart: Apart) -> list[list[Seeker]]:
    """Full tables, each led by its longest waiter. It takes time in proportion to n log n."""
    queues: defaultdict[tuple[int, Pace], list[Seeker]] = defaultdict(list)
    for seeker in sorted(seekers, key=lambda each: (-each.waited_ms, each.account)):
        queues[seeker.players, seeker.pace].append(seeker)
    return [table for queue in queues.values() for table in _tables(queue, apart)]


def _tables(queue: Sequence[Seeker], apart: Apart) -> Iterator[list[Seeker]]:
    """In the order of the queue, each who is still free takes the nearest who are."""
    free = _ByRating(queue)
    for first in queue:
        if first not in free:
            continue
        table = [first]
        near = free.nearest(first, rating_range(first.pace, first.waited_ms))
        for other in islice(near, MAX_TRIED):
            if all(_may_meet(other.account, each.account, apart) for each in table):
                table.append(other)
            if len(table) == first.players:
                free.remove(table)
                yield table
                break


def _may_meet(one: AccountId, other: AccountId, apart: Apart) -> bool:
    return one != other and frozenset((one, other)) not in apart


class _ByRating:
    """A linked list of ratings, each with its seekers in the order of the queue."""

    def __init__(self, queue: Sequence[Seeker]) -> None:
        # Unlike a dict, an OrderedDict finds its first item at once after many were removed.
        self._at: defaultdict[float, OrderedDict[Seeker, None]] = defaultdict(OrderedDict)
        for seeker in queue:
            self._at[seeker.rating][seeker] = None
        ratings = [-math.inf, *sorted(self._at), math.inf]
        self._above = dict(pairwise(ratings))
        self._below = dict(pairwise(reversed(ratings)))

    def __contains__(self, seeker: Seeker) -> bool:
        return seeker in self._at[seeker.rating]

    def nearest(self, seeker: Seeker, within: float) -> Iterator[Seeker]:
        own = seeker.rating
        yield from self._at[own]
        below, above = self._below[own], self._above[own]
        while (gap := min(own - below, above - own)) <= within and gap < math.inf:
            if gap == own - below:
                yield from self._at[below]
                below = self._below[below]
            else:
                yield from self._at[above]
                above = self._above[above]

    def remove(self, seekers: Iterable[Seeker]) -> None:
        for seeker in seekers:
            del self._at[seeker.rating][seeker]
            if not self._at[seeker.rating]:
                below, above = self._below[seeker.rating], self._above[seeker.rating]
                self._above[below], self._below[above] = above, below
