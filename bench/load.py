"""Putting load on our server or on the peer. Both drivers are Node processes of their own."""

import json
import subprocess
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from typing import Any

from bench import recordings
from bench.host import Host

HERE = Path(__file__).parent
Figures = dict[str, Any]
# More than ever end in one stage of an open loop.
REPLACED_IN_A_STAGE = 100


def drive(
    host: Host, games: int, stages: Sequence[Figures], most_moves: int | None = None
) -> Generator[Figures]:
    """Yields each stage's figures while its games are still open. driver.js reads the stages.

    Each gateway has a driver of its own, and an equal share of the games.
    """
    _install()
    played = games + sum(stage.get("more", 0) + stage.get("whole_games", 0) for stage in stages)
    spare = len(host.urls) + REPLACED_IN_A_STAGE * sum("every_ms" in stage for stage in stages)
    saved = recordings.save(host.folder, played + spare, most_moves)
    plan = {"stages": stages, "recordings": str(saved), "drivers": len(host.urls)}
    with ExitStack() as stack:
        drivers = []
        for number, url in enumerate(host.urls):
            share = len(range(number, games, len(host.urls)))
            own = json.dumps({**plan, "url": url, "games": share, "number": number})
            command = ["node", str(HERE / "driver.js"), own]
            drivers.append(stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, text=True)))
            stack.callback(drivers[-1].kill)
        for stage in stages:
            _hear(drivers, host)
            cpu_seconds, commits = host.cpu_seconds(), host.commits()
            _go_on(drivers)
            reports = _hear(drivers, host)
            if stage.get("archived"):
                host.await_archive()
            latencies = sorted(each for report in reports for each in report["latencies"])
            moves = len(latencies)
            yield {
                "cpu_ms": (host.cpu_seconds() - cpu_seconds) * 1000 / moves,
                "moves_a_second": moves / max(report["seconds"] for report in reports),
                "p50_ms": latencies[(moves - 1) // 2],
                "p99_ms": latencies[(moves - 1) * 99 // 100],
                "moves": moves,
                "commits_a_move": (host.commits() - commits) / moves,
                "retries": sum(report["retries"] for report in reports),
            }
            _go_on(drivers)


def _hear(drivers: Sequence[Any], host: Host) -> list[Figures]:
    lines = [driver.stdout.readline() for driver in drivers]
    if not all(lines):
        raise RuntimeError(f"a driver failed; the server said:\n{host.server.output[-2000:]}")
    return [json.loads(line) for line in lines]


def _go_on(drivers: Sequence[Any]) -> None:
    for driver in drivers:
        print(file=driver.stdin, flush=True)


def drive_peer(store: str, games: int, think_ms: int) -> Figures:
    _install()
    command = ["node", str(HERE / "peer/bench.js"), store, str(games), str(think_ms)]
    done = json.loads(subprocess.check_output(command, timeout=300))
    return {
        "cpu_ms": done["srvCpuMs"],
        "moves_a_second": done["mps"],
        "p50_ms": done["p50"],
        "p99_ms": done["p99"],
        "moves": done["moves"],
    }


def medians(runs: Sequence[Figures]) -> Figures:
    return {figure: median(run[figure] for run in runs) for figure in runs[0]}


@cache
def _install() -> None:
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent"], cwd=HERE, check=True)
