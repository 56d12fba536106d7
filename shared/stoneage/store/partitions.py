"""Partitions. Each is one hash slot, so that a single call can touch all of its keys."""

# Not a partition of games, but addressed like one: it holds what belongs to the whole server.
META = -1


def hash_tag(partition: int) -> str:
    return "meta" if partition == META else f"p{partition}"
