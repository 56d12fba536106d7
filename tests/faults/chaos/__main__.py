"""Keeps games going through the public API while everything under them fails, then checks them."""

import argparse
import resource
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import uvloop

from tests.faults.chaos.run import Plan, run
from tests.faults.chaos.sabotage import SABOTAGE
from tests.faults.rig.processes import Spawner

MOST_FINDINGS_SHOWN = 20
MEANINGS = {
    "seed": "of the schedule and the games",
    "games": "how many are kept going",
    "faults": "how many are scheduled",
    "gap_seconds": "the least between faults, on average",
    "longest_seconds": "that a fault lasts",
    "think_seconds": "before a person's move, on average",
    "timed_kills": "of each process, one at a time, after the schedule",
    "finish_seconds": "for the games to end once the faults have",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.chaos", description=__doc__)
    for name, meaning in MEANINGS.items():
        default, flag = getattr(Plan, name), f"--{name.replace('_', '-')}"
        parser.add_argument(
            flag, type=type(default), default=default, metavar="N", help=f"{meaning} ({default})"
        )
    parser.add_argument("--sabotage", choices=SABOTAGE, help="break the write path; it must fail")
    plan = Plan(**vars(parser.parse_args()))
    if plan.games < 1:
        parser.error("--games must be 1 or more")
    # Each game holds up to four sockets, and the links hold two more for each.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 20 * plan.games), hard))
    folder = Path(tempfile.mkdtemp(prefix="stoneage-chaos-"))
    print(f"Logs and data are in {folder}, and are kept if there is a finding.")
    with Spawner(folder) as spawner:
        report = uvloop.run(run(spawner, plan, partial(print, flush=True)))
    print_report(plan, report)
    if not report.findings:
        shutil.rmtree(folder)
    return 1 if report.findings else 0


def print_report(plan, report):
    print(f"\nSeed {plan.seed}, {plan.games} games at a time, {report.seconds:.0f} s")
    if report.loads:
        print(f"Load average: {statistics.mean(report.loads):.1f} on {psutil.cpu_count()} cores")
    print(f"Games: {report.games}")
    print(f"Receipts: {report.receipts}, {report.receipts_under_faults} of them under faults")
    print(f"Faults that hit something: {report.faults.total()} of {plan.faults}")
    for kind, count in Counter(kind for kind, _ in report.faults.elements()).most_common():
        print(f"  {kind:20}{count:4}")
    print(f"Dead letters: {report.dead_letters}")
    if report.stalls:
        print("The longest wait of any game, in seconds, after killing:")
    for name, stalls in report.stalls.items():
        print(f"  {name:20}{'  '.join(f'{stall:.2f}' for stall in stalls)}")
    for seconds in report.redis_starts:
        print(f"Redis answered again {seconds:.2f} s after it was killed")
    kinds = Counter(finding.kind for finding in report.findings)
    print(f"Findings: {', '.join(f'{n} {kind}' for kind, n in kinds.items()) or 'none'}")
    for finding in report.findings[:MOST_FINDINGS_SHOWN]:
        print("  {}: {}: {}".format(*finding))


if __name__ == "__main__":
    sys.exit(main())
