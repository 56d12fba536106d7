"""A short chaos run, and proof that its check can fail."""

import gzip
import json
import time
from datetime import UTC, datetime
from itertools import islice

import pytest
from standardwebhooks.webhooks import Webhook

from stoneage.history.ids import is_game_id
from stoneage.views.view import view_of
from tests.faults.chaos.faults import FAULTS
from tests.faults.chaos.organiser import PlayedTournament, check_tournament
from tests.faults.chaos.plan import Plan
from tests.faults.chaos.receiver import Receiver, events_owed
from tests.faults.chaos.report import Report, summary
from tests.faults.chaos.schedule import schedule
from tests.faults.chaos.storm import faults_with, storm
from tests.faults.rig.checks import Finding, check_game
from tests.faults.rig.players import AcceptedMove, PlayedGame, fingerprint
from tests.support.games import jsonl, random_game
from tests.support.recording import RELEASES
from tests.support.release import VERSION
from tests.support.samples import HOST
from tests.support.tournament_exports import Hall


async def short_storm(spawner, postgres=False, **options):
    report = Report("storm")
    await storm(spawner, Plan(timed_kills=0, **options), report, postgres=postgres)
    return report


@pytest.mark.timeout(600)
@pytest.mark.slow
async def test_every_fault_once_loses_nothing(spawner):
    faults = faults_with(postgres=True)
    report = await short_storm(
        spawner, True, games=4, faults=len(faults), longest_seconds=1.5, think_seconds=0.05
    )
    assert not report.findings, "\n".join(summary(Plan(), [report]))
    assert set(report.faults) == {fault.kind for fault in faults}
    assert report.receipts_under_faults > 0
    assert report.counts["Dead letters"] > 0
    assert report.counts["Tables played out"] >= 5
    assert report.counts["Those left to their grace period"] >= 1
    assert report.counts["Rated games"] >= 4
    assert report.counts["Notices pushed"] >= 6
    assert report.counts["Webhooks that the receiver failed at first"] > 0


@pytest.mark.timeout(600)
@pytest.mark.long
async def test_a_write_path_that_forgets_is_caught_and_named_with_the_game(spawner):
    report = await short_storm(spawner, games=2, faults=0, think_seconds=0.02, sabotage="forget")
    lost = [finding for finding in report.findings if finding.kind == "lost"]
    assert lost
    for finding in lost:
        assert is_game_id(finding.where)
        assert "in force: #1 sabotage forget" in "\n".join(report.explain(finding))


def test_a_seed_settles_the_schedule():
    first, again, other = (list(islice(schedule(FAULTS, seed, 1, 4), 200)) for seed in (1, 1, 2))
    assert first == again != other
    assert {planned.fault for planned in first[: len(FAULTS)]} == set(FAULTS)


def test_a_failed_run_names_the_game_the_faults_of_that_time_and_its_own_command():
    report, now = Report("storm"), time.time()
    spans = {"long ago": (1, 2), "lately": (7, 9), "then": (8, 11), "later": (13, 14)}
    for kind, (began, ended) in spans.items():
        with report.journal.in_force(kind, "feeding.1") as entry:
            pass
        entry.began, entry.ended = now + began, now + ended
    report.findings.append(Finding("lost", "0-abc", "a move", (now + 10, now + 12)))
    lines = list(summary(Plan(seed=7, games=3), [report]))
    assert "lost: 0-abc: a move" in lines
    assert [line.partition(" (")[0] for line in lines if "#" in line] == [
        "  in force: #3 then feeding.1",
        "  just over: #2 lately feeding.1",
    ]
    assert lines[-2:] == ['To repeat it: make chaos ARGS="--seed 7 --games 3"', "FAILED: 1 lost"]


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


def test_a_table_made_twice_a_lost_result_and_a_bad_export_of_a_tournament_are_caught():
    hall = Hall(4, rounds=1).play()
    (table,), export = hall.state.tables, jsonl(hall.lines())

    def kinds(seen_hash=table.hash, export=export, made=(table.game,)):
        results = {(1, 1): (table.game, seen_hash, table.entrants[0])}
        played = PlayedTournament(hall.state.id, results=results)
        return {each.kind for each in check_tournament(played, export, [HOST.key], made)}

    assert kinds() == set()
    assert kinds(made=(table.game, "another")) == {"twice"}
    assert kinds(seen_hash="0" * 64) == kinds(made=()) == {"lost"}
    assert kinds(export=jsonl(hall.head())) == {"unverified"}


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


@pytest.mark.parametrize(
    ("harm", "problem"),
    [
        ({"type": "game.other"}, "was never delivered"),
        ({"hash": "0" * 64}, "is not in the log"),
        ({"secret": "b3RoZXI="}, "had a wrong signature"),
    ],
)
def test_a_webhook_that_is_missing_or_wrong_is_caught(harm, problem):
    evidence, receiver = Evidence(), Receiver()
    game, receiver.secret = evidence.game, "c2VjcmV0"
    game.export = "\n".join(map(json.dumps, evidence.commits))

    def deliver(facts):
        body = json.dumps({"type": facts["type"], "data": facts})
        signature = Webhook(facts["secret"]).sign("id", datetime.fromtimestamp(0, UTC), body)
        headers = {"webhook-id": "id", "webhook-timestamp": "0", "webhook-signature": signature}
        receiver.take(headers, body.encode())

    first, *others, last = [
        {"game": game.id, "type": kind, "seq": seq, "hash": digest, "secret": receiver.secret}
        for (_, kind, seq), digest in events_owed(game)
    ]
    assert (first["type"], last["type"]) == ("game.started", "game.ended")
    for facts in (first, *others, last | harm):
        deliver(facts)
    (found,) = [each.detail for each in receiver.findings(game) if "game.other" not in each.detail]
    assert found.startswith("game.ended") and found.endswith(problem)
