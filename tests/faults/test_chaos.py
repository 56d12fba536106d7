"""A short chaos run, and proof that its check can fail."""

import gzip
import json

import pytest

from stoneage.views.view import view_of
from tests.faults.chaos.faults import FAULTS
from tests.faults.chaos.run import Plan, run
from tests.faults.chaos.schedule import schedule
from tests.faults.rig.checks import check_game
from tests.faults.rig.players import AcceptedMove, PlayedGame, fingerprint
from tests.support.games import random_game
from tests.support.recording import RELEASES
from tests.support.release import VERSION


@pytest.mark.timeout(600)
@pytest.mark.slow
async def test_every_fault_once_loses_nothing(spawner):
    plan = Plan(
        games=6,
        faults=len(FAULTS),
        gap_seconds=0.15,
        longest_seconds=1.2,
        think_seconds=0.05,
        timed_kills=0,
    )
    report = await run(spawner, plan)
    assert report.findings == []
    assert {kind for kind, _ in report.faults} == {kind for kind, _ in FAULTS}
    assert report.receipts_under_faults > plan.faults
    assert report.dead_letters > 0


@pytest.mark.slow
async def test_a_write_path_that_forgets_is_caught(spawner):
    report = await run(
        spawner, Plan(games=2, faults=0, think_seconds=0, timed_kills=0, sabotage="forget")
    )
    assert "lost" in {finding.kind for finding in report.findings}


def test_a_seed_settles_the_schedule():
    first, again, other = (schedule(seed, 200, 1, 4) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == 200
    assert {(fault.kind, fault.target) for fault in first[: len(FAULTS)]} == set(FAULTS)


class Evidence:
    """A sound game, with all that its players would have been told."""

    def __init__(self):
        table = random_game(1, 2)
        self.commits = [json.loads(step.entry.commit) for step in table.steps]
        self.view = view_of(table.game)
        seats = [{"seat": seat, "token": "token"} for seat in range(2)]
        self.game = PlayedGame({"id": table.game.id, "seats": seats}, None)
        self.game.over = True
        for step, commit in zip(table.steps, self.commits, strict=True):
            head, cause = (commit["seq"], commit["hash"]), commit["cause"] or {}
            self.game.views.append((*head, None, fingerprint(view_of(step.game))))
            if "move" in cause:
                self.game.receipts.append(
                    AcceptedMove(*head, cause["seat"], cause["decision"], cause["move"])
                )

    def kinds(self):
        export = "\n".join(map(json.dumps, self.commits))
        return {finding.kind for finding in check_game(self.game, export, self.view, [])}


def _answer_twice(evidence):
    last = evidence.commits[evidence.game.receipts[-1].seq - 1]
    evidence.commits.append({**last, "seq": len(evidence.commits) + 1})


HARMS = {
    "lost": lambda e: e.game.receipts.append(e.game.receipts[5]._replace(hash="0" * 64)),
    "twice": _answer_twice,
    "unasked": lambda e: e.game.receipts.pop(),
    "unfinished": lambda e: setattr(e.game, "over", False),
    "unverified": lambda e: e.commits[7].update(at="2031-01-01T00:00:00.000Z"),
    "projection": lambda e: e.game.views.append((*e.game.views[9][:3], b"another")),
    "taken back": lambda e: e.game.pushed.add((9, "0" * 64)),
    "protocol": lambda e: e.game.saw_commits(3, [e.commits[4]]),
}


@pytest.mark.parametrize("kind", HARMS)
def test_each_check_can_fail(kind):
    evidence = Evidence()
    assert evidence.kinds() == set()
    HARMS[kind](evidence)
    assert kind in evidence.kinds()


def test_a_wrong_name_and_a_face_down_card_shown_to_a_spectator_are_caught():
    table = random_game(1, 3)
    game = next(s.game for s in table.steps if any(t.face_down for t in s.game.state.tribes))
    players = PlayedGame({"id": game.id, "seats": []}, None, names=[None] * 3)
    players.over = True
    export = "\n".join(map(json.dumps, table.lines))

    def kinds():
        found = check_game(players, export, view_of(table.game), [])
        return {finding.kind for finding in found}

    players.saw_view(view_of(game), None)
    assert kinds() == set()
    players.saw_view(view_of(game, "all"), None)
    assert kinds() == {"projection"}
    players.names = ["Ada", None, None]
    players.saw_view(view_of(game), None)
    assert kinds() == {"projection", "protocol"}


def test_a_view_from_the_release_has_the_fingerprint_of_this_versions():
    """If this fails, a new field of the view is missing from `ADDED_TO_THE_VIEW`."""
    recording = RELEASES / VERSION
    known = json.loads((recording / "known.json").read_text(encoding="utf-8"))["games"]["finished"]
    export = gzip.decompress((recording / "exports/finished.jsonl.gz").read_bytes()).decode()
    found = check_game(PlayedGame(known["created"], None), export, known["views"]["spectator"], [])
    # Nobody played this game through the rig, which is all that the check may find.
    assert {finding.kind for finding in found} == {"unfinished"}
