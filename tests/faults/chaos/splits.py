"""The stage that splits the network between a primary, its replica, Sentinels and services.

Each split is held against "What can still be lost" in docs/reliability.md, once by default and once
with `STONEAGE_MIN_REPLICAS=1`. The two run side by side, each on a network of its own.
"""

import asyncio
import time
from typing import NamedTuple

from stoneage.proof.export import parse_export
from tests.faults.chaos.dealer import stuck_games
from tests.faults.rig.checks import Finding, check_processes, check_receipts
from tests.faults.rig.engines import Sentinels
from tests.faults.rig.load import playing
from tests.faults.rig.namespaces import Network
from tests.faults.rig.processes import Services
from tests.faults.rig.proxy import Link
from tests.support.waiting import until

TABLES = 6
# So slowly that no game ends within a split.
THINK_SECONDS = 1.0
# Play "goes on" if a move is accepted in this last part of a split.
LAST_PART = 0.25
# Where it should, a split is kept up this much longer for it. Players may be waiting on time-outs.
GOES_ON_SECONDS = 30
SETTINGS = {"by default": {}, "with `STONEAGE_MIN_REPLICAS=1`": {"min_replicas": 1}}


class Split(NamedTuple):
    name: str
    # Who is cut off from the rest, step by step, by their roles at the start.
    steps: tuple
    fails_over: bool = False
    # Whether the default can lose accepted moves. With a minimum of replicas, nothing may.
    loses: bool = False
    # Whether the primary that play could go on with still reaches its replica.
    replicated: bool = False


SPLITS = (
    Split("one machine of services", (["services"],), replicated=True),
    Split("all Sentinels", (["sentinel", "other sentinels"],), replicated=True),
    Split("the replica", (["replica"],)),
    Split("the primary", (["primary"],), fails_over=True),
    Split("the primary and one machine of services", (["primary", "services"],), fails_over=True),
    Split(
        "the primary, one machine of services and a Sentinel",
        (["primary", "services", "sentinel"],),
        fails_over=True,
        loses=True,
    ),
    Split(
        "the replica, and then the primary in its place",
        (["replica"], ["primary"]),
        fails_over=True,
        loses=True,
    ),
)


class Outcome(NamedTuple):
    # From the split until the nodes and the Sentinels agree again.
    accepted: int
    lost: int
    went_on: bool

    def __str__(self):
        play = "play goes on" if self.went_on else "play stops"
        return f"{self.lost} of {self.accepted} lost; {play}"


async def splits(spawner, plan, report):
    sites = [Site(spawner.within(f"site-{n}"), name) for n, name in enumerate(SETTINGS, 1)]
    columns = await asyncio.gather(*[site.try_all(plan, report) for site in sites])
    rows = [(split.name, *cells) for split, *cells in zip(SPLITS, *columns, strict=True)]
    report.tables.append([("cut off from the rest", *SETTINGS), *rows])


class Site:
    """Seven machines: a primary, a replica, three Sentinels, and two with every service."""

    def __init__(self, spawner, setting):
        self._spawner, self._setting, self._network = spawner, setting, Network()
        self._waits_for_replica = bool(SETTINGS[setting])

    async def try_all(self, plan, report):
        await asyncio.to_thread(self._start)
        gateways = zip(self._machines, self._services.gateways(), strict=True)
        self._links = [await Link(lambda p=port: p, at.address).open() for at, port in gateways]
        outcomes = [await self._try(split, plan, report) for split in SPLITS]
        report.findings += check_processes(self._services.copies)
        for link in self._links:
            link.close()
        return outcomes

    def _start(self):
        self._redis = Sentinels(self._spawner, new_machine=self._network.new_machine)
        self._services = Services(self._spawner, self._redis.url, **SETTINGS[self._setting])
        self._machines = [self._network.new_machine() for _ in range(2)]
        for machine in self._machines:
            self._services.add(env=machine.env, host=machine.address)

    async def _try(self, split, plan, report):
        async with playing(
            self._services,
            TABLES,
            think_seconds=THINK_SECONDS,
            seed=f"{plan.seed} {split.name}",
            ports=lambda: [link.port for link in self._links],
        ) as play:
            try:
                outcome = await self._split(split, play, plan, report)
            except TimeoutError:
                report.findings += stuck_games(play.players)
                outcome = "stuck"
            report.count_games(play.players.games)
        report.faults["split the network"] += len(split.steps)
        report.say(f"{split.name}, {self._setting}: {outcome}")
        return outcome

    async def _split(self, split, play, plan, report):
        players, primary = play.players, self._redis.primary()
        await players.play_on(1)
        roles = self._roles(primary)
        with report.journal.in_force(f"cut off {split.name},", self._setting) as entry:
            for step in split.steps:
                self._network.split([address for role in step for address in roles[role]])
                await asyncio.sleep(plan.split_seconds)
            last_part = time.time() - LAST_PART * plan.split_seconds
            went_on = max(_receipt_times(players.games)) > last_part
            # Sentinels whose votes were split try again some seconds later.
            if split.fails_over:
                await asyncio.to_thread(until, lambda: self._redis.primary() is not primary)
            if not went_on and self._should_go_on(split):
                # Players whose last move was lost wait for it, so a new one tries too.
                players.add_table()
                went_on = await players.reach(players.moves + 1, GOES_ON_SECONDS)
            healed = time.time()
            self._network.heal()
            await asyncio.to_thread(self._until_whole)
        await players.stop()
        times = _receipt_times(players.games)
        accepted = sum(at > entry.began for at in times)
        lost = await self._check(play, report, excused_since=split.loses and entry.began)
        players.start_afresh()
        await players.play_on(2)
        await players.stop()
        await self._check(play, report, excused_since=None)
        if went_on != self._should_go_on(split):
            games = ", ".join(game.id for game in players.games)
            detail = f"play should have {'stopped' if went_on else 'gone on'}"
            report.findings.append(Finding("split", games, detail, (entry.began, healed)))
        return Outcome(accepted, lost, went_on)

    def _should_go_on(self, split):
        return split.replicated or not self._waits_for_replica

    def _roles(self, primary):
        first, *others = self._redis.sentinels
        return {
            "primary": [primary.host],
            "replica": [node.host for node in self._redis.nodes if node is not primary],
            "sentinel": [first.host],
            "other sentinels": [sentinel.host for sentinel in others],
            "services": [self._machines[0].address],
        }

    def _until_whole(self):
        """Until all Sentinels name one primary, and the other node is its sound replica."""
        redis = self._redis

        def whole():
            primary = redis.primary()
            (replica,) = [node for node in redis.nodes if node is not primary]
            seen = [
                (each["port"], each["flags"])
                for sentinel in redis.sentinels
                for each in [
                    sentinel.client.sentinel_master(redis.NAME),
                    *sentinel.client.sentinel_slaves(redis.NAME),
                ]
            ]
            agreed = seen == [(primary.port, "master"), (replica.port, "slave")] * 3
            return agreed and replica.replication.get("master_link_status") == "up"

        until(whole, "the Sentinels to agree")
        redis.primary().wait_for_replicas(1)

    async def _check(self, play, report, excused_since):
        """Gives how many receipts were lost. Their players forget them, and can then play on."""
        lost = 0
        for game in play.players.games:
            status, text = await play.gateways.request_until_answered("GET", f"{game.path}/export")
            # A game that was created on the side that lost is gone as a whole.
            game.over |= status == 404
            items = () if status == 404 else parse_export(text.decode()).commits
            commits = {item.fields["seq"]: item.fields for item in items}
            for kind, detail, when in check_receipts(game, commits):
                lost += kind == "lost"
                excused = kind == "lost" and excused_since and when[1] > excused_since
                if self._waits_for_replica or not excused:
                    report.findings.append(Finding(kind, game.id, detail, when))
            kept = {commit["hash"] for commit in commits.values()}
            game.receipts = [receipt for receipt in game.receipts if receipt.hash in kept]
        return lost


def _receipt_times(games):
    return [given for game in games for _, given in game.receipt_times.values()]
