"""Each row of the table of forgers in docs/audit.md, as a forgery and what `verify` says of it."""

import json
import re
from pathlib import Path

import pytest

from stoneage.history.identities import salted_hash
from stoneage.rules.causes import Abort, Pause, Reissue
from stoneage.rules.events import Clock
from tests.support.games import Table, jsonl, random_game, rechained
from tests.support.named_games import lines_of, named_game
from tests.support.samples import HOST, first_with, plain, signature

PAGE = (Path(__file__).parents[3] / "docs" / "audit.md").read_text()
KEY = ("--key", HOST.key)
ROWS = {}


def row(forger):
    return lambda test: ROWS.setdefault(forger, test)


@pytest.fixture
def says(stoneage, saved):
    """The check that failed, or else the exit status. `found` has the whole of the last report."""

    def verify(lines, *flags):
        ran = stoneage("verify", "--json", saved(jsonl(lines)), *flags)
        (verify.found,) = json.loads(ran.out)["files"]
        return verify.found["fault"]["check"] if "fault" in verify.found else ran.status

    return verify


def receipt(commit):
    return "--receipt", f"{commit['seq']}:{commit['hash']}"


def caught_only_by_signature_or_receipt(says, honest, forged, *rest):
    assert says([*forged, *rest, signature(honest)]) == "signature"
    assert says([*forged, *rest], *KEY) == "signature"
    assert says([*forged, *rest], *receipt(honest[-1])) == "receipt"
    assert says([*forged, *rest]) == 0


def is_unproven(found):
    return "names_unproven" in [gap["code"] for gap in found["unchecked"]]


def aborted_after(spot):
    table = Table()
    table.move({"type": "place", "spot": spot, "people": 1})
    table.act(Abort(by="operator"))
    return table.lines


def test_every_row_of_the_page_has_its_test():
    table = PAGE.partition("| A forger who |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| (.*?) \|", table, re.MULTILINE) == list(ROWS)


@row("alters, drops, repeats or reorders commits")
def test_a_broken_chain(says):
    a, b, c, d = aborted_after("hunt")
    altered = {**c, "at": c["at"].replace(".000", ".001")}
    for lines in ([a, b, altered, d], [a, b, d], [a, a, b, c, d], [a, c, b, d], [b, a, c, d]):
        assert says(lines) == "chain"


@row("changes a roll or a score, and recomputes every hash")
def test_a_changed_roll_or_score(says):
    for kind, change, check in (
        ("DiceRolled", {"dice": [6, 6]}, "seed"),
        ("PointsScored", {"points": 99}, "rules"),
    ):
        lines = plain().lines
        first_with(lines, kind)[1].update(change)
        assert says(rechained(lines)) == check


@row("swaps in another legal move, changes a time, or cuts off the end")
def test_another_legal_history(says):
    honest = aborted_after("hunt")
    later = rechained([*honest[:-1], {**honest[-1], "at": "2027-01-01T00:00:00.000Z"}])
    for forged in (aborted_after("forest"), later, honest[:-1]):
        caught_only_by_signature_or_receipt(says, honest, forged)


@row("changes, swaps, moves or adds a name, an account or a `ref`, with or without the salts")
def test_swapped_names(says):
    """test_names.py has the other ways."""
    *commits, shown, _, signed = lines_of(named_game())
    swapped = {"names": ["Ben", "Ada", "Cy"]}
    assert says([*commits, shown, swapped, signed], *KEY) == "names"
    assert says([*commits, swapped, signed], *KEY) == "names"


@row("binds other names, and recomputes every hash")
def test_other_names_bound(says):
    *forged, shown, names, _ = lines_of(named_game(names=("Ben", "Ada")))
    caught_only_by_signature_or_receipt(says, lines_of(named_game())[:-3], forged, shown, names)


@row("takes the identities out of the commits, or passes the game off as format 1")
@pytest.mark.parametrize("version", [1, 2])
def test_a_downgrade(says, version):
    bound = {"identity": {"name": salted_hash("name", "0" * 32, "Ada")}}
    honest, forged = aborted_after("hunt"), aborted_after("hunt")
    honest[0]["events"][0]["seats"][0] |= bound
    forged[0]["events"][0]["rules"] = version
    forged = rechained([{**commit, "format": version} for commit in forged])
    caught_only_by_signature_or_receipt(says, rechained(honest), forged, {"names": ["Eve", None]})
    assert is_unproven(says.found)


@row("swaps the names in a game of format 1")
def test_names_of_format_1(says):
    lines, outcomes = random_game(1, rules=1).lines, set()
    for names in (["Ada", "Ben"], ["Ben", "Ada"]):
        assert says([*lines, {"names": names}, signature(lines)], *KEY) == 0
        assert is_unproven(says.found)
        outcomes.add(says.found["outcome"])
    assert [outcome[:5] for outcome in outcomes] == ["Seat "]


@row("puts a name back after it was erased, or guesses at it")
def test_a_right_guess_fares_as_a_wrong_one(says):
    *commits, shown, _, signed = lines_of(named_game())
    for salt in ({}, {"name_salt": ""}, {"name_salt": "0" * 32}):
        shown["identities"][0] = salt
        causes = set()
        for guess in ("Ada", "Eve"):
            assert says([*commits, shown, {"names": [guess, "Ben", "Cy"]}, signed]) == "names"
            causes.add(says.found["fault"]["cause"])
        assert len(causes) == 1


@row("drops a reissue or a pause, and recomputes every hash")
@pytest.mark.parametrize("action", [Reissue(seat=0, count=1), Pause()], ids=["reissue", "pause"])
def test_a_hidden_intervention(says, action):
    table = Table(clock=Clock(seconds=60))
    table.act(action)
    table.act(Abort(by="platform"))
    honest = table.lines
    caught_only_by_signature_or_receipt(says, honest, rechained([*honest[:-2], honest[-1]]))


@row("hands over only the beginning of a game, or takes off the signature")
def test_too_little_for_strict(says):
    lines = lines_of(named_game())
    assert (says(lines[:1]), says(lines[:1], "--strict")) == (0, 1)
    assert (says(lines[:-1]), says(lines[:-1], "--strict")) == (0, 1)
    assert says(lines, "--strict", *KEY) == 0


@row("is the host, and signs a rewritten history")
def test_a_host_that_rewrites(says):
    honest, forged = aborted_after("hunt"), aborted_after("forest")
    signed = [*forged, signature(forged)]
    assert says(signed, "--strict", *KEY, *receipt(honest[1])) == 0
    assert [says(signed, *KEY, *receipt(commit)) for commit in honest[2:]] == ["receipt"] * 2
