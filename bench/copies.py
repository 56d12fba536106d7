"""Whether more copies of the services cost more CPU for the same moves."""

from collections.abc import Iterator

from bench.host import host
from bench.load import Figures, drive, medians
from stoneage.catalog import RULE_SERVICES

PARTITIONS = 16
MANY = 4
# At full speed, so that every partition has enough moves waiting to make batches.
GAMES = 400
WARM_UP_MOVES = 10
MOVES = 60


def copies(runs: int) -> Iterator[tuple[str, Figures]]:
    """Each service has a process of its own in both servers, which are measured turn about."""
    seen: dict[int, list[Figures]] = {1: [], MANY: []}
    stages = [{"moves": WARM_UP_MOVES}, {"moves": MOVES}]
    for _ in range(runs):
        for count, results in seen.items():
            services = (*RULE_SERVICES, "projection")
            more = [f"{name}.{number}" for name in services for number in range(1, count)]
            with host("--split", partitions=PARTITIONS, beside=more) as server:
                _, measured = drive(server, GAMES, stages, WARM_UP_MOVES + MOVES)
            results.append(measured)
    one, many = medians(seen[1]), medians(seen[MANY])
    yield f"1 copy on {PARTITIONS} partitions", one
    yield f"{MANY} copies on {PARTITIONS} partitions", many
    yield f"{MANY} copies / 1 copy", {"cpu_ms": many["cpu_ms"] / one["cpu_ms"]}
