"""Dealing a schedule's faults, several at a time, while play goes on."""

import asyncio
import time
import traceback

from tests.faults.chaos.faults.blow import Blow
from tests.faults.chaos.schedule import schedule
from tests.faults.rig.checks import Finding

PROGRESS_EVERY_SECONDS = 10.0
# A kind of fault that has still hit nothing after so many further tries is a finding.
MOST_TRIES = 20


class Dealer:
    def __init__(self, deployment, faults, plan, report):
        self._deployment, self._faults, self._plan, self._report = deployment, faults, plan, report
        self._players = deployment.play.players
        # The faults that have been dealt and are not over, by their tasks.
        self._running = {}
        self._said = time.monotonic()

    async def deal(self):
        """Returns when enough faults have hit something, some of every kind, and all are over."""
        try:
            if self._plan.faults and await self._deal_schedule():
                await self._deal_missing_kinds()
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def _deal_schedule(self):
        plan, hits, players = self._plan, self._report.faults, self._players
        due, moves = time.monotonic(), players.moves
        for planned in schedule(self._faults, plan.seed, plan.gap_seconds, plan.longest_seconds):
            if hits.total() + len(self._running) >= plan.faults:
                if not await self._until_over():
                    return False
                if hits.total() >= plan.faults:
                    return True
            # A dealer that has been held up deals at twice the pace until it has caught up.
            due += planned.gap_seconds
            await asyncio.sleep(max(due - time.monotonic(), planned.gap_seconds / 2))
            if not await self._until_over(but=plan.most_at_once - 1):
                return False
            # Faults that find nothing moving prove little.
            if planned.patient:
                if not await players.reach(moves + 1 + plan.games // 2):
                    self._report.findings += stuck_games(players)
                    return False
                moves = players.moves
            self._start(planned)
            self._say_progress()
        return False

    async def _deal_missing_kinds(self):
        """Whether a fault hits can depend on luck, such as that a reply is on its way."""
        plan, report = self._plan, self._report
        if plan.faults < len(self._faults):
            return
        for tries in range(MOST_TRIES + 1):
            missing = [fault for fault in self._faults if not report.faults[fault.kind]]
            if tries == MOST_TRIES or not missing:
                break
            again = schedule(missing, f"{plan.seed} {tries}", 0, plan.longest_seconds)
            for _ in missing:
                self._start(next(again)._replace(seconds=plan.longest_seconds))
                if not await self._until_over():
                    return
        report.findings += [Finding("fault", each.kind, "it never hit") for each in missing]

    def _start(self, planned):
        task = asyncio.create_task(self._apply(planned))
        self._running[task] = planned.fault
        task.add_done_callback(self._running.pop)

    async def _apply(self, planned):
        report, kind = self._report, planned.fault.kind
        blow = Blow(self._deployment, report.journal, kind, planned.seed, planned.seconds)
        try:
            if await planned.fault.apply(blow):
                report.faults[kind] += 1
        except Exception:
            now = time.time()
            report.findings.append(Finding("fault", kind, traceback.format_exc(-2), (now, now)))
            report.say(f"This fault could not be dealt: {kind}")

    async def _until_over(self, but=None):
        """Waits for all faults, or all but so many of those that do not linger."""
        began, deadline = time.time(), time.monotonic() + self._plan.finish_seconds

        def left():
            return [fault for fault in self._running.values() if but is None or not fault.lingers]

        while len(left()) > (but or 0):
            if time.monotonic() > deadline:
                for fault in left():
                    finding = Finding("fault", fault.kind, "it never ended", (began, began))
                    self._report.findings.append(finding)
                return False
            await asyncio.wait(self._running, timeout=1, return_when=asyncio.FIRST_COMPLETED)
        return True

    def _say_progress(self):
        if time.monotonic() - self._said > PROGRESS_EVERY_SECONDS:
            self._said, report = time.monotonic(), self._report
            report.say(
                f"{report.faults.total():5} faults, {self._players.moves:6} moves, "
                f"{self._deployment.receiver.taken.total():6} webhooks"
            )


def stuck_games(players):
    """A finding for each game that still waits, or one for the run if they have all given up."""
    return [
        Finding("stuck", game.id, f"it has waited {time.time() - sent:.0f} s", (sent, sent))
        for game, sent in players.waiting.items()
    ] or [Finding("stuck", "play", "no game is moving", (time.time(),) * 2)]
