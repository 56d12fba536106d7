"""Putting load on our server or on the peer. Both drivers are Node processes of their own."""

import json
import random
import subprocess
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from typing import Any

from bench import midgame, recordings
from bench.host import Host
from tests.support.people import sign_up

HERE = Path(__file__).parent
Figures = dict[str, Any]
# An open loop replaces the games that end. Far fewer end than one in this many moves, plus SPARE.
MOVES_A_REPLACEMENT = 300
SPARE = 50


def drive(
    host: Host,
    games: int,
    stages: Sequence[Figures],
    most_moves: int | None = None,
    moves_by: str = "socket",
    accounts: int = 0,
    signed: bool = False,
) -> Generator[Figures]:
    """Yields each stage's figures while its games are still open. driver.js reads the stages.

    Each gateway has a driver of its own, and an equal share of the games. A stage's `more` games
    join it at a random move, `scatter` at most. With four `accounts` or more, those take turns to
    sit at the other games, and play by session.
    """
    _install()
    played = games + sum(stage.get("whole_games", 0) for stage in stages)
    from_the_start = played + len(host.urls) + _replacements(games, stages)
    more = sum(stage.get("more", 0) for stage in stages)
    scripts = recordings.scripts(from_the_start + more, most_moves)
    saved = host.folder / "recordings.json"
    saved.write_bytes(b"[%b]" % b",".join(scripts[:from_the_start]))
    for_later, rng = iter(scripts[from_the_start:]), random.Random(0)
    plan = {"stages": stages, "recordings": str(saved), "drivers": len(host.urls), "by": moves_by}
    plan["signed"] = signed
    plan["sessions"] = [sign_up(host.server).token for _ in range(accounts)]
    with ExitStack() as stack:
        drivers = []
        for number, url in enumerate(host.urls):
            share = len(range(number, games, len(host.urls)))
            own = json.dumps({**plan, "url": url, "games": share, "number": number})
            command = ["node", str(HERE / "driver.js"), own]
            drivers.append(stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, text=True)))
            stack.callback(drivers[-1].kill)
        for stage in stages:
            joining = [next(for_later) for _ in range(stage.get("more", 0))]
            points = [
                rng.randrange(min(stage["scatter"], json.loads(each)["moves"] - 1))
                for each in joining
            ]
            loaded = midgame.load(host, list(zip(joining, points, strict=True))) if joining else []
            for number, driver in enumerate(drivers):
                print(json.dumps(loaded[number :: len(drivers)]), file=driver.stdin, flush=True)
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
                "reconnects_so_far": sum(report["reconnects"] for report in reports),
            }


def _replacements(games: int, stages: Sequence[Figures]) -> int:
    moves = 0
    for stage in stages:
        games += stage.get("more", 0)
        if "every_ms" in stage:
            moves += games * stage["seconds"] * 1000 // stage["every_ms"]
    return moves // MOVES_A_REPLACEMENT + SPARE if moves else 0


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
