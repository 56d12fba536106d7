"""The pages on the format and the rules say what the code does."""

import hashlib
import json
import re
from itertools import islice
from pathlib import Path
from typing import get_args

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from stoneage.proof.verdict import Unchecked
from stoneage.rules.events import Event
from tests.support.samples import eventful, plain

DOCS = Path(__file__).parents[3] / "docs"
FORMAT = (DOCS / "format.md").read_text()


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def documented_chance(seed, nonces):
    names = {}
    exec(block(FORMAT, "python"), names)
    return names["chance"](seed, nonces)


def test_the_pages_function_gives_the_pages_vector():
    first, cards, tiles, dice = documented_chance(b"\x01" * 32, ["abc", ""])
    rows = {
        "first player": [first],
        "cards": cards[:8],
        "tiles": tiles[:8],
        "dice": islice(dice, 8),
    }
    for name, values in rows.items():
        assert f"| {name} | `{' '.join(map(str, values))}`" in FORMAT


def test_the_pages_function_gives_the_chance_of_whole_games():
    for table in (plain(), eventful()):
        revealed, events = table.events[-1], table.events
        first, cards, tiles, dice = documented_chance(bytes.fromhex(revealed.seed), revealed.nonces)
        rolled = [face for event in events if event.type == "DiceRolled" for face in event.dice]
        assert rolled == list(islice(dice, len(rolled)))
        started = next(event for event in events if event.type == "GameStarted")
        assert (started.first_player, list(started.display)) == (first, cards[:4])
        assert list(started.stacks) == tiles[::7][: table.state.players]


def test_the_pages_export_holds_by_the_pages_words_and_by_verify(stoneage, saved):
    text, prev = block(FORMAT, "jsonl"), None
    *commits, _, signed = map(json.loads, text.splitlines())
    for commit in commits:
        assert commit["prev"] == prev
        prev = commit.pop("hash")
        spelt = json.dumps(commit, sort_keys=True, separators=(",", ":"))
        assert hashlib.sha256(spelt.encode()).hexdigest() == prev
    key = Ed25519PrivateKey.from_private_bytes(b"\x02" * 32)
    message = f"stoneage/1\n{commits[0]['game']}\n{len(commits)}\n{prev}"
    assert key.sign(message.encode()).hex() == signed["signature"]["value"]
    ran = stoneage(
        "verify", saved(text.encode()), "--key", key.public_key().public_bytes_raw().hex()
    )
    assert (ran.status, ": verified" in ran.out) == (0, True)


def test_the_pages_names_hold_by_the_pages_words_and_by_verify(stoneage, saved):
    _, text, _ = re.findall(r"```jsonl\n(.*?)```", FORMAT, re.DOTALL)
    created, joined, _, shown, names, _ = map(json.loads, text.splitlines())
    hashes = [created["events"][0]["seats"][0]["identity"], joined["cause"]["identity"], {}]
    for bound, seat, name in zip(hashes, shown["identities"], names["names"], strict=True):
        texts = {part: seat.get(part, name) for part in ("name", "account", "ref")}
        spelt = {p: f"{seat[f'{p}_salt']}\n{texts[p]}" for p in texts if f"{p}_salt" in seat}
        assert {p: hashlib.sha256(each.encode()).hexdigest() for p, each in spelt.items()} == bound
    key = Ed25519PrivateKey.from_private_bytes(b"\x02" * 32).public_key().public_bytes_raw().hex()
    ran = stoneage("verify", saved(text.encode()), "--key", key, "--strict")
    assert (ran.status, "The commits bind 2 names" in ran.out) == (0, True)


def test_the_pages_signed_moves_hold_by_the_pages_words_and_by_verify(stoneage, saved):
    *_, text = re.findall(r"```jsonl\n(.*?)```", FORMAT, re.DOTALL)
    commits = [json.loads(line) for line in text.splitlines()[:-2]]
    signed = [commit for commit in commits if "signature" in (commit["cause"] or {})]
    texts = []
    for commit, secret in zip(signed, b"\x07\x07\x08", strict=True):
        cause, seen = commit["cause"], commit["cause"]["signature"]["seen"]
        what = "order" if "order" in cause else "move"
        lines = [
            f"stoneage/{what}/1",
            commit["game"],
            cause["seat"],
            seen,
            commits[seen - 1]["hash"],
        ]
        lines += [cause["decision"]] * (what == "move")
        lines += [json.dumps(cause[what], sort_keys=True, separators=(",", ":"))]
        texts.append("\n".join(map(str, lines)))
        key = Ed25519PrivateKey.from_private_bytes(bytes([secret]) * 32)
        assert key.sign(texts[-1].encode()).hex() == cause["signature"]["value"]
        assert cause["signature"]["key"] in (0, key.public_key().public_bytes_raw().hex())
    assert re.findall(r"```text\n(.*?)\n```", FORMAT, re.DOTALL) == texts[:2]
    ran = stoneage("verify", saved(text.encode()))
    assert (ran.status, "signatures of 3 moves" in ran.out) == (0, True)


def test_the_page_lists_every_event_with_its_keys():
    rows = re.findall(r"^\|[^|\n]*\| `([A-Z]\w+)` \|([^|]*)\|", FORMAT, re.MULTILINE)
    listed = {name: re.findall(r"\w+", keys) for name, keys in rows}
    assert listed == {kind.__name__: list(kind.model_fields)[1:] for kind in get_args(Event)}


def test_the_example_scenario_passes(stoneage, saved):
    example = block((DOCS / "rules.md").read_text(), "json")
    assert stoneage("scenario", saved(example.encode())).out.endswith("1 passed, 0 failed\n")


def test_the_page_explains_everything_that_can_go_unchecked():
    page = (DOCS / "audit.md").read_text()
    assert [gap for gap in Unchecked if f"`{gap.name.lower()}`" not in page] == []
