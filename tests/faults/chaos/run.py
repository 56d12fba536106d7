"""One chaos run: overlap faults, then time each kind of kill alone, then check everything."""

import asyncio
import os
import random
import signal
import time
from collections import Counter
from dataclasses import dataclass, field

from tests.faults.chaos import faults
from tests.faults.chaos.deployment import Deployment
from tests.faults.chaos.sabotage import sabotage
from tests.faults.chaos.schedule import schedule
from tests.faults.rig.checks import Finding
from tests.faults.rig.load import playing

# After a timed kill, a service's copy stays away this long, so that it is the other that takes
# over. Redis has no other, and is started again at once.
AWAY_SECONDS = 5.0
MOST_AT_ONCE = 3


@dataclass
class Plan:
    seed: int = 1
    games: int = 200
    faults: int = 220
    gap_seconds: float = 0.3
    # Beyond the time-outs: 1.5 s to reclaim an entry, and 3 s to give up on a reply.
    longest_seconds: float = 4.0
    think_seconds: float = 2.0
    timed_kills: int = 1
    sabotage: str | None = None
    finish_seconds: float = 900


@dataclass
class Report:
    # Only those that hit something, by kind and target.
    faults: Counter = field(default_factory=Counter)
    # For each process that was killed, the longest wait of any game, kill by kill.
    stalls: dict = field(default_factory=dict)
    # How long Redis took to read its files and answer again, kill by kill.
    redis_starts: list = field(default_factory=list)
    findings: list = field(default_factory=list)
    games: int = 0
    receipts: int = 0
    # Of moves made while the faults were coming.
    receipts_under_faults: int = 0
    dead_letters: int = 0
    loads: list = field(default_factory=list)
    seconds: float = 0


async def run(spawner, plan, out=print):
    report, began = Report(), time.monotonic()

    def say(line):
        out(f"{time.monotonic() - began:6.1f} s  {line}")

    async with (
        Deployment(spawner) as deployment,
        playing(
            deployment.services,
            plan.games,
            think_seconds=plan.think_seconds,
            seed=plan.seed,
            ports=deployment.gateways,
        ) as play,
    ):
        players = play.players
        deployment.games = players.games
        await players.play_on(1)
        if plan.sabotage:
            sabotage(deployment.node, plan.sabotage)
        moves_before = players.moves
        injections = await _inject(deployment, players, plan, report, say)
        report.receipts_under_faults = players.moves - moves_before
        await _time_kills(deployment, players, plan, report, say)
        say("Playing the games out, and checking them")
        report.findings += await play.findings(seconds=plan.finish_seconds)
        for task, fault in injections.items():
            if task.cancel() or task.exception():
                why = repr(task.exception()) if task.done() else "it never took effect"
                report.findings.append(Finding("fault", f"{fault.kind} {fault.target}", why))
        report.games = len(players.games)
        report.receipts = sum(len(game.receipts) for game in players.games)
        report.dead_letters = sum(
            [await deployment.admin.xlen(keys.dead) for keys in deployment.keys]
        )
    report.seconds = time.monotonic() - began
    return report


async def _inject(deployment, players, plan, report, say):
    """Most faults wait until play has resumed: one that finds nothing moving proves little."""
    injections, moves = {}, players.moves

    async def inject(fault):
        apply = faults.FAULTS[fault.kind, fault.target]
        if await apply(deployment, random.Random(fault.seed), fault.seconds):
            report.faults[fault.kind, fault.target] += 1

    for fault in schedule(plan.seed, plan.faults, plan.gap_seconds, plan.longest_seconds):
        await asyncio.sleep(fault.gap_seconds)
        if len(active := _active(injections)) >= MOST_AT_ONCE:
            await asyncio.wait(active, timeout=plan.finish_seconds, return_when="FIRST_COMPLETED")
        if not fault.sudden and not await players.reach(moves + 1 + plan.games // 4):
            report.findings.append(Finding("stuck", "play", f"after {len(injections)} faults"))
            break
        moves = players.moves
        report.loads.append(os.getloadavg()[0])
        say(f"{moves:6} moves: {fault.kind} {fault.target}")
        injections[asyncio.create_task(inject(fault))] = fault
    if active := _active(injections):
        await asyncio.wait(active, timeout=plan.finish_seconds)
    return injections


def _active(injections):
    # A failing archive lasts until its game has ended, so nothing waits for it.
    brief = [task for task, fault in injections.items() if fault.kind != "fail the archive"]
    return [task for task in brief if not task.done()]


async def _time_kills(deployment, players, plan, report, say):
    """A stall is the longest that any game waited, from a move sent to the next decision seen."""
    rng = random.Random(plan.seed)
    for name in ("nothing", *faults.PROCESSES) * plan.timed_kills:
        if not await players.all_answered():
            report.findings.append(Finding("stuck", "a game", f"before killing {name}"))
            return
        killed = time.monotonic()
        if name == "nothing":
            await asyncio.sleep(AWAY_SECONDS)
        else:
            away = 0 if name == "Redis" else AWAY_SECONDS
            await faults.end(signal.SIGKILL, name, deployment, rng, away, both=0)
        back = time.monotonic()
        if name == "Redis":
            report.redis_starts.append(back - killed)
        if not await players.all_answered():
            report.findings.append(Finding("stuck", "a game", f"after killing {name}"))
            return
        waits = [end - sent for sent, end in players.waits if end > killed and sent < back]
        report.stalls.setdefault(name, []).append(max(waits, default=0))
        say(f"Killed {name}: the longest wait was {max(waits, default=0):.2f} s")
        report.loads.append(os.getloadavg()[0])
