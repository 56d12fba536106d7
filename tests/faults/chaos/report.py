"""What a chaos run found, and how it is printed. The tables are those of docs/reliability.md."""

import os
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field

from tests.faults.chaos.journal import Journal

MOST_FINDINGS_SHOWN = 20
MOST_FAULTS_SHOWN = 25


@dataclass
class Report:
    """One stage's results. `out` is called with each line of its progress."""

    stage: str
    out: object = print
    journal: Journal = field(default_factory=Journal)
    findings: list = field(default_factory=list)
    # Only those that hit something, by kind.
    faults: Counter = field(default_factory=Counter)
    games: int = 0
    receipts: int = 0
    # Those that were given while a fault was in force.
    receipts_under_faults: int = 0
    # Further figures, by what they count.
    counts: dict = field(default_factory=dict)
    # Each is a list of rows, of which the first has the headings.
    tables: list = field(default_factory=list)
    # What could not be tried on this machine, and why.
    left_out: list = field(default_factory=list)
    loads: list = field(default_factory=list)
    seconds: float = 0

    def say(self, line):
        self.loads.append(os.getloadavg()[0])
        self.out(f"{self.stage:8}{self.journal.clock(time.time()):>9}  {line}")

    def count_games(self, games, ignoring=()):
        """A receipt given under none but the kinds of fault in `ignoring` is not under faults."""
        faults = [entry for entry in self.journal.entries if entry.kind not in ignoring]
        times = [given for game in games for _, given in game.receipt_times.values()]
        self.games += len(games)
        self.receipts += len(times)
        self.receipts_under_faults += sum(any(f.overlaps(at, at) for f in faults) for at in times)

    def explain(self, finding):
        """The lines that say what went wrong, in which game, and under which faults."""
        yield f"{finding.kind}: {finding.where}: {finding.detail}"
        if finding.when is None:
            return
        first, last = finding.when
        journal = self.journal
        yield f"  in the {self.stage} stage, from {journal.clock(first)} to {journal.clock(last)}"
        groups = {"in force": journal.during(first, last), "just over": journal.just_before(first)}
        for title, entries in groups.items():
            for entry in entries[:MOST_FAULTS_SHOWN]:
                yield f"  {title}: {journal.line(entry)}"
            if len(entries) > MOST_FAULTS_SHOWN:
                yield f"  {title}: {len(entries) - MOST_FAULTS_SHOWN} more"
        if not groups["in force"]:
            yield "  no fault was in force"


def summary(plan, reports):
    """The lines of a whole run's result, with the verdict last."""
    stages = [("stage", "faults", "games", "receipts", "under faults", "seconds", "load average")]
    for each in reports:
        figures = each.faults.total(), each.games, each.receipts, each.receipts_under_faults
        load = f"{statistics.mean(each.loads or [0]):.1f}"
        stages.append((each.stage, *[f"{n:,}" for n in figures], f"{each.seconds:.0f}", load))
    for table in [stages, *[table for report in reports for table in report.tables]]:
        yield from ("", _row(table[0]), "|---" * len(table[0]) + "|", *map(_row, table[1:]))
    yield ""
    for report in reports:
        yield from (f"{what}: {count:,}" for what, count in report.counts.items())
        yield from (f"Left out: {what}" for what in report.left_out)
    for report in reports:
        for finding in _first_of_each_kind(report.findings)[:MOST_FINDINGS_SHOWN]:
            yield from ("", *report.explain(finding))
    kinds = Counter(finding.kind for report in reports for finding in report.findings)
    faults = sum(report.faults.total() for report in reports)
    seconds = sum(report.seconds for report in reports)
    yield ""
    yield f"Seed {plan.seed}: {faults:,} faults in {seconds:.0f} s, on {os.cpu_count()} cores."
    yield f"To repeat it: {plan.command}"
    if kinds:
        yield f"FAILED: {', '.join(f'{count} {kind}' for kind, count in kinds.items())}"
    elif any(report.left_out for report in reports):
        yield "PASSED, without the faults that were left out."
    else:
        yield "PASSED"


def _first_of_each_kind(findings):
    """In turns, so that many of one kind hide no other."""
    seen, ranked = Counter(), []
    for finding in findings:
        seen[finding.kind] += 1
        ranked.append((seen[finding.kind], finding))
    return [finding for _, finding in sorted(ranked, key=lambda pair: pair[0])]


def _row(cells):
    return f"| {' | '.join(map(str, cells))} |"
