import json
import os
import pty
import subprocess
import sys

import pytest

from stoneage.proof.verdict import audit
from stoneage.rules.causes import Abort
from stoneage.rules.chance import commitment
from stoneage.rules.events import Clock
from tests.support.games import BOT, OPEN, PERSON, Table, jsonl, rechained
from tests.support.samples import (
    FORGER,
    HOST,
    NAMES,
    eventful,
    export_of,
    first_with,
    plain,
    signature,
    signed_export,
)


def fault_in(lines):
    return audit(export_of(rechained(lines))).fault


def findings(stoneage, *words):
    ran = stoneage("verify", "--json", *words)
    (only,) = json.loads(ran.out)["files"]
    return ran.status, only


def test_a_sound_game_is_verified_and_told(stoneage, saved):
    ran = stoneage("verify", saved(signed_export()), "--key", HOST.key)
    assert ran.status == 0
    assert "game.jsonl: verified" in ran.out
    assert "Seat 1 wins with 108 points" in ran.out
    assert f"signed by {HOST.key}" in ran.out
    assert "Nothing proves who sent an unsigned move" in ran.out


def test_every_stage_of_a_game_verifies_without_its_seed():
    lines = eventful().lines
    for end in (*range(1, 12), *range(12, len(lines), 97), len(lines) - 1, len(lines)):
        verdict = audit(export_of(lines[:end]))
        assert (verdict.fault, verdict.game.seq) == (None, end)


@pytest.mark.parametrize("joins", [[], [(1, "abc")], [(1, "abc"), (2, "")]])
def test_an_aborted_game_verifies(joins):
    table = Table([PERSON, OPEN, OPEN])
    for seat, nonce in joins:
        table.join(seat, nonce)
    table.act(Abort(by="player", seat=0))
    verdict = audit(export_of(table.lines))
    assert (verdict.fault, verdict.game.state.status) == (None, "aborted")


def test_a_changed_roll_is_named_with_what_was_expected_and_found(stoneage, saved):
    lines = plain().lines
    seq, rolled = first_with(lines, "DiceRolled")
    honest = dict(rolled)
    rolled["dice"] = [6, 6]
    path = saved(b"\n" + jsonl(rechained(lines)))
    status, found = findings(stoneage, path)
    assert (status, found["verdict"]) == (1, "failed")
    assert found["fault"] == {
        "check": "seed",
        "cause": "event 2 is not what the seed and the rules give",
        "expected": honest,
        "found": rolled,
        "seq": seq,
        "line": seq + 1,
    }
    told = stoneage("verify", path).out.splitlines()
    assert f"FAILED: commit {seq}, line {seq + 1}" in told[0]
    assert '"dice": [2, 3]' in told[1]
    assert '"dice": [6, 6]' in told[2]


@pytest.mark.parametrize(
    ("kind", "change", "check"),
    [
        ("PointsScored", {"points": 99}, "rules"),
        ("GameEnded", {"winners": [0]}, "rules"),
        ("GameStarted", {"first_player": 0}, "seed"),
        ("BuildingRevealed", {"building": "B28"}, "seed"),
        ("CardDrawn", {"card": "C22"}, "rules"),
        ("CardsRevealed", {"cards": ["C28"]}, "rules"),
        ("PeoplePlaced", {"seat": "2"}, "rules"),
        ("SeedRevealed", {"seed": "ab" * 32}, "seed"),
        ("SeedRevealed", {"seed": "zz"}, "seed"),
        ("SeedRevealed", {"nonces": ["", "", "other"]}, "seed"),
        ("SeedRevealed", {"nonces": ["late", "", "nonce-1"]}, "seed"),
        ("SeedRevealed", {"nonces": []}, "seed"),
        ("SeedRevealed", {"type": "Forgotten"}, "shape"),
        ("GameCreated", {"rules": 0}, "rules"),
        ("GameCreated", {"seats": [{"bot": None, "open": False}]}, "rules"),
    ],
)
def test_a_forger_who_recomputes_every_hash_is_caught_at_the_forged_commit(kind, change, check):
    lines = plain().lines
    seq, event = first_with(lines, kind)
    event.update(change)
    fault = fault_in(lines)
    assert (fault.seq, fault.check) == (seq, check)


def test_an_ended_game_must_reveal_its_seed():
    lines = plain().lines
    lines[-1]["events"].pop()
    assert "must reveal the seed" in fault_in(lines).cause


def test_another_seed_with_its_own_commitment_does_not_give_the_deal():
    lines = plain().lines
    lines[0]["events"][0]["commitment"] = commitment("ab" * 32)
    lines[-1]["events"][-1]["seed"] = "ab" * 32
    assert (fault_in(lines).seq, fault_in(lines).check) == (2, "seed")


def test_a_nonce_that_hides_a_line_feed_is_refused():
    table = Table([OPEN, PERSON])
    table.join(0, "a\nb")
    table.act(Abort(by="operator"))
    assert fault_in(table.lines).cause == "seat 0's nonce is malformed"


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("DiceRolled", {"dice": [7, 1]}),
        ("DiceRolled", {"dice": [5]}),
        ("DiceRolled", {"dice": [2, 3, 1]}),
        ("DiceRolled", {"dice": [6, 6]}),
        ("GameStarted", {"first_player": 3}),
        ("GameStarted", {"display": ["C01", "C01", "C02", "C03"]}),
        ("BuildingRevealed", {"building": "B09"}),
        ("DisplayFilled", {"display": ["C99", "C98", "C97", "C96"]}),
    ],
)
def test_without_a_seed_chance_must_still_be_possible_and_fit_what_follows(kind, change):
    lines = plain().lines[:300]
    seq, event = first_with(lines, kind)
    event.update(change)
    assert fault_in(lines).seq == seq


def test_times_do_not_run_backward():
    lines = plain().lines
    lines[50]["at"] = lines[0]["at"]
    assert (fault_in(lines).seq, fault_in(lines).check) == (51, "time")


def test_the_clock_does_not_move_before_the_deadline():
    table = Table(clock=Clock(seconds=10, bank_seconds=5))
    table.time_out()
    lines = table.lines
    assert fault_in(lines) is None
    lines[-1]["at"] = "2026-01-01T12:00:14.999Z"
    assert fault_in(lines)[:3] == (
        "time",
        "the clock moved before time was up",
        "2026-01-01T12:00:15.000Z or later",
    )


def test_a_commit_that_loses_its_seq_is_not_passed_over(stoneage, saved):
    lines = plain().lines
    del lines[-1]["seq"]
    assert findings(stoneage, saved(jsonl(lines)))[1]["fault"]["seq"] == len(lines)


def bots_with_a_chosen_seed():
    table = Table([BOT, BOT], seed_chosen=True)
    table.act(Abort(by="operator"))
    return table.lines


@pytest.mark.parametrize(
    ("lines", "verdict", "gaps"),
    [
        (lambda: [*plain().lines, NAMES], "verified", ["unsigned", "names_unproven"]),
        (lambda: [*plain().lines, signature(plain().lines)], "verified", ["key_not_given"]),
        (
            lambda: [*plain().lines[:99], NAMES],
            "incomplete",
            ["running", "unsigned", "names_unproven"],
        ),
        (lambda: plain().lines[:99], "incomplete", ["cut_short", "unsigned"]),
        (bots_with_a_chosen_seed, "verified", ["seed_chosen", "no_nonce", "unsigned"]),
    ],
)
def test_it_says_what_it_could_not_check(stoneage, saved, lines, verdict, gaps):
    path = saved(jsonl(lines()))
    status, found = findings(stoneage, path)
    assert (status, found["verdict"]) == (0, verdict)
    assert [gap["code"] for gap in found["unchecked"]] == [*gaps, "senders"]
    told = stoneage("verify", path).out
    assert all(gap["text"] in told for gap in found["unchecked"])


def two_histories():
    """They differ in one legal move, in commit 3."""
    for spot in ("hunt", "forest"):
        table = Table()
        table.move({"type": "place", "spot": spot, "people": 1})
        table.act(Abort(by="operator"))
        yield table.lines


def test_a_swapped_legal_move_is_caught_only_by_a_signature_or_a_receipt(stoneage, saved):
    seen, swapped = two_histories()

    def fault(extra, *flags):
        return findings(stoneage, saved(jsonl(swapped + extra)), *flags)[1].get("fault")

    assert fault([]) is None
    assert "for another history" in fault([signature(seen)])["cause"]
    assert fault([], "--key", HOST.key)["cause"] == "it is not signed"
    assert fault([signature(swapped, FORGER)]) is None
    assert "another key" in fault([signature(swapped, FORGER)], "--key", HOST.key)["cause"]
    posing = {"signature": {**signature(swapped, FORGER)["signature"], "key": HOST.key}}
    assert "not made by the key" in fault([posing], "--key", HOST.key)["cause"]
    assert "malformed" in fault([{"signature": "yes"}])["cause"]
    receipts = [f"--receipt={line['seq']}:{line['hash']}" for line in reversed(seen)]
    assert fault([], *receipts[2:]) is None
    assert (fault([], *receipts)["check"], fault([], *receipts)["seq"]) == ("receipt", 3)


def test_a_receipt_past_the_end_of_the_file_is_a_fault(stoneage, saved):
    lines = plain().lines
    ran = stoneage("verify", saved(jsonl(lines[:99])), "--receipt", f"120:{lines[119]['hash']}")
    assert (ran.status, "the file ends at commit 99" in ran.out) == (1, True)


def test_receipts_and_keys_may_be_files(stoneage, saved):
    kept = "".join(f"{line['seq']}:{line['hash'].upper()}\r\n" for line in plain().lines[:7])
    receipts = saved(f"# game-1\r\n\r\n{kept}".encode("utf-16"), "receipts.txt")
    keys = saved(jsonl([{"keys": [{"key": FORGER.key}, {"key": HOST.key}]}]), "keys.json")
    status, found = findings(stoneage, saved(signed_export()), "--receipt", receipts, "--key", keys)
    assert (status, found["receipts"], found["signed_by"]) == (0, 7, HOST.key)


@pytest.mark.parametrize("flag", ["--receipt", "--key"])
def test_evidence_that_cannot_be_read_is_bad_usage_and_never_a_pass(stoneage, saved, flag):
    files = [saved(data, str(n)) for n, data in enumerate([b"", b"12:abc", b'{"keys": []}'])]
    for value in ("", "12:abc", f"0:{'a' * 64}", "a" * 5000, *files):
        ran = stoneage("verify", saved(signed_export()), flag, value)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_a_folder_is_verified_file_by_file(stoneage, saved, tmp_path):
    saved(signed_export(), "a.jsonl")
    saved(jsonl(plain().lines[:9]), "more/b.JSON")
    saved(b"notes", "notes.txt")
    saved(b"\0", "._a.jsonl")
    ran = stoneage("verify", tmp_path)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.endswith("2 files: 1 verified, 1 incomplete\n")
    saved(b"notes", "c.jsonl")
    assert stoneage("verify", tmp_path).status == 2
    saved(jsonl(plain().lines[1:]), "d.jsonl")
    ran = stoneage("verify", tmp_path, "--json")
    verdicts = [each["verdict"] for each in json.loads(ran.out)["files"]]
    assert (ran.status, verdicts) == (1, ["verified", "unreadable", "failed", "incomplete"])


def test_a_folder_with_no_export_is_not_a_pass(stoneage, tmp_path):
    assert stoneage("verify", tmp_path).status == 2


def test_a_terminal_gets_a_progress_bar_and_the_json_stays_clean(saved):
    paths = [saved(jsonl(plain().lines[:9]), f"{name}.jsonl") for name in "ab"]
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "stoneage.cli", "verify", "--json", *paths]
    env = {**os.environ, "TERM": "xterm"}
    ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=env, check=True)
    os.write(terminal, b"\n")
    assert b"Verifying" in os.read(screen, 65536)
    assert json.loads(ran.stdout)["ok"]
    os.close(screen)
    os.close(terminal)


def test_verify_reads_standard_input_and_loads_no_server_code():
    script = (
        "import sys; from stoneage.cli.main import main; status = main(['verify', '-']); "
        "server = {'redis', 'faststream', 'fastapi', 'uvicorn', 'httpx'} & sys.modules.keys(); "
        "sys.exit(status or sorted(server) or 0)"
    )
    ran = subprocess.run([sys.executable, "-c", script], input=signed_export(), capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert ran.stdout.startswith(b"-: verified")
