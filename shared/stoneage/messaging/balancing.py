"""Dealing a service's partitions out to its copies. Every copy works out the same deal alone."""

import hashlib
from functools import lru_cache


@lru_cache(maxsize=32)
def deal(copies: frozenset[str], partitions: int) -> dict[str, frozenset[int]]:
    """Each copy's share. No two shares differ in size by more than one.

    This is rendezvous hashing with a bound on the load, so few partitions change hands when a copy
    comes or goes. The service's name plays no part: where each process runs every service, one
    process gets all services of a partition, and they share its cache of games.
    """
    least, larger_shares = divmod(partitions, len(copies))
    shares: dict[str, set[int]] = {copy: set() for copy in copies}
    undealt = set(range(partitions))
    for _, partition, copy in sorted(
        (_rank(copy, partition), partition, copy) for copy in copies for partition in undealt
    ):
        share = shares[copy]
        if partition in undealt and len(share) < least + bool(larger_shares):
            undealt.remove(partition)
            share.add(partition)
            larger_shares -= len(share) > least
    return {copy: frozenset(share) for copy, share in shares.items()}


def _rank(copy: str, partition: int) -> bytes:
    return hashlib.sha256(f"{copy} {partition}".encode()).digest()
