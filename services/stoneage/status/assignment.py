"""Which copy reads which partitions, as `status` prints it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from stoneage.proof.tables import table


def assignment_lines(report: dict[str, Any]) -> Iterator[str]:
    """A row for each process, or more where its services hold different partitions."""
    assignment, rows = report["assignment"], dict[tuple[str, str], list[str]]()
    for service, holders in assignment.items():
        copies = {each["id"]: each for each in report["copies"] if each["service"] == service}
        for copy in dict.fromkeys([*copies, *holders.values()]):
            held = _ranges([int(number) for number in holders if holders[number] == copy])
            # Format 1 means release 0.1.0, which takes no leases.
            if copy in copies and copies[copy]["format"] == 1:
                held = "all, without a lease"
            rows.setdefault((copy or "(no lease)", held or "stands by"), []).append(service)
    shown = [
        (copy, held, "all" if len(services) == len(assignment) else ", ".join(services))
        for (copy, held), services in rows.items()
    ]
    yield from table(("COPY", "READS PARTITIONS", "FOR SERVICES"), shown, left=range(3))
    if any(held == "stands by" for _, held in rows):
        yield "A copy that stands by takes over from one that fails."
        yield "To give it work now, add partitions with `stoneage partitions N`."


def _ranges(numbers: Sequence[int]) -> str:
    """Such as `0-3, 7`."""
    grouped = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in grouped]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
