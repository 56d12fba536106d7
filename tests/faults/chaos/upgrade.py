"""The stage that replaces the last release by this version, and goes back, while games go on."""

import time
import traceback

from tests.faults.chaos.dealer import stuck_games
from tests.faults.rig.checks import Finding
from tests.faults.rig.engines import Node
from tests.faults.rig.processes import Services
from tests.faults.rig.rollout import THIS_VERSION, shuffled_services, under_load
from tests.support.platforms import Receiver
from tests.support.release import SERVICES, VERSION

PARTITIONS = 2


async def upgrade(spawner, plan, report, release):
    # The format is held back, as docs/operations.md tells an operator who may want to go back.
    services = Services(spawner, Node(spawner).url, webhooks_allow_private=True, max_format=1)
    services.command("partitions", PARTITIONS, python=release.python)
    services.add(SERVICES, release.python)
    ways = {"upgrade": THIS_VERSION, f"roll back to {VERSION}": release.python}
    with Receiver() as receiver:
        async with under_load(services, receiver, plan.seed) as rollout:
            try:
                for way, python in ways.items():
                    for service in shuffled_services(f"{plan.seed} {way}"):
                        with report.journal.in_force(way, service):
                            await rollout.replace(service, python)
                        report.faults[way] += 1
                        report.say(f"{way}: {service}")
            except TimeoutError:
                report.findings += stuck_games(rollout.play.players)
            except AssertionError:
                now, why = time.time(), traceback.format_exc(-2)
                report.findings.append(Finding("rollout", service, why, (now, now)))
            report.say("Playing the games out, and checking them with both versions")
            report.findings += await rollout.play.findings(seconds=plan.finish_seconds)
            if not report.findings:
                rollout.verify(release, spawner.folder)
            report.count_games(rollout.play.players.games)
