"""`status` says which copy reads which partitions."""

from stoneage.status.assignment import assignment_lines


def rows(copies, **assignment):
    report = {
        "copies": [{"service": s, "id": copy, "format": form} for s, copy, form in copies],
        "assignment": {
            service: {str(number): copy for number, copy in enumerate(holders)}
            for service, holders in assignment.items()
        },
    }
    return [" ".join(line.split()) for line in assignment_lines(report)][1:]


def test_a_process_that_runs_everything_has_one_row():
    copies = [("table", "a", 2), ("scoring", "a", 2)]
    assert rows(copies, table="aaa", scoring="aaa") == ["a 0-2 all"]


def test_shares_gaps_standbys_and_old_copies_are_told_apart():
    copies = [("table", "a", 2), ("table", "b", 2), ("table", "c", 2), ("scoring", "old", 1)]
    *listed, _, advice = rows(copies, table="aaba", scoring=[None] * 4)
    assert listed == [
        "a 0-1, 3 table",
        "b 2 table",
        "c stands by table",
        "old all, without a lease scoring",
        "(no lease) 0-3 scoring",
    ]
    assert "stoneage partitions" in advice
