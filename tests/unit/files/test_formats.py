"""The log can grow: what a later release adds changes nothing that an earlier one wrote."""

import typing

import orjson
import pytest

from stoneage.history import writing
from stoneage.history.commit import Entry, canonical, hash_of
from stoneage.history.formats import FORMAT, NewerReleaseError, _layout, format_needed, newest_rules
from stoneage.history.game import Game, read
from stoneage.rules import events as ev
from stoneage.rules.causes import Cause
from stoneage.rules.house_rules import HouseRules
from stoneage.rules.moves import Move
from stoneage.rules.value import SINCE_FORMAT, Value, added_in
from stoneage.rules.versions import RULES_VERSION
from tests.support import processes
from tests.support.edited_source import edited
from tests.support.games import OPEN, PERSON, Table, jsonl, random_game, rechained
from tests.support.paths import FIXTURES

RULES = HouseRules(starvation_per_food=3, must_feed=True, starting_points=(-3, 0), first_player=1)


@pytest.mark.slow
def test_the_stored_exports_verify_with_a_new_field_event_format_and_rules(tmp_path, monkeypatch):
    source = edited(
        tmp_path,
        (
            "shared/stoneage/rules/table_events.py",
            "    public: bool\n",
            "    public: bool\n    variant: str | None = None\n",
        ),
        (
            "shared/stoneage/rules/causes.py",
            "    move: TaggedMove\n",
            "    move: TaggedMove\n    signatures: tuple[str, ...] = ()\n",
        ),
        (
            "shared/stoneage/rules/events.py",
            "Event = (\n",
            'class Rained(Value):\n    type: Literal["Rained"] = "Rained"\nEvent = Rained | (\n',
        ),
        ("shared/stoneage/rules/versions.py", "RULES_VERSION = ", "RULES_VERSION = 1 + "),
        ("shared/stoneage/history/formats.py", "\nFORMAT = ", "\nFORMAT = 1 + "),
    )
    newer = tmp_path / "newer.jsonl"
    newer.write_bytes(jsonl(rechained([{**Table().lines[0], "format": FORMAT + 1}])))
    monkeypatch.setenv("PYTHONPATH", source)
    # That it reads the newer file shows that it is the edited source that runs.
    ran = processes.stoneage("verify", "--json", FIXTURES / "exports", newer)
    verdicts = [each["verdict"] for each in orjson.loads(ran.stdout)["files"]]
    assert verdicts == ["verified"] * len(list((FIXTURES / "exports").iterdir())) + ["incomplete"]


def test_an_added_field_is_written_and_needs_its_format_only_when_it_is_used():
    class Rolled(ev.DiceRolled):
        loaded: bool = added_in(7, False)

    roll = {"seat": 0, "dice": (1,), "good": None}
    assert canonical(Rolled(**roll)) == canonical(ev.DiceRolled(**roll))
    assert b'"loaded":true' in canonical(Rolled(**roll, loaded=True))
    assert (format_needed(Rolled(**roll)), format_needed([Rolled(**roll, loaded=True)])) == (1, 7)


def test_a_game_has_the_oldest_format_that_holds_it_in_every_commit():
    for house_rules, format_ in ((None, 1), (HouseRules(must_feed=False), 1), (RULES, 2)):
        lines = random_game(1, house_rules=house_rules, rules=1).lines
        assert {line["format"] for line in lines} == {format_}
        assert ("house_rules" in lines[0]["events"][0]) == (format_ == 2)


def test_an_event_of_a_later_format_cannot_enter_an_older_game(monkeypatch):
    monkeypatch.setattr(ev.RoundStarted, "since_format", 2)
    _layout.cache_clear()
    try:
        with pytest.raises(writing.FormatError, match="needs format 2, and the game has format 1"):
            Table(rules=1)
    finally:
        _layout.cache_clear()


def stored_models():
    found, waiting = set(), [ev.Event, Cause, Move]
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, type) and issubclass(kind, Value) and kind not in found:
            found.add(kind)
            waiting += [field.annotation for field in kind.model_fields.values()]
        waiting += typing.get_args(kind)
    return found


def test_whatever_format_1_lacks_names_the_format_that_brought_it():
    released = orjson.loads((FIXTURES / "format-1-fields.json").read_bytes())
    models = {model.__name__: model for model in stored_models()}
    assert released.keys() <= models.keys()
    for name, model in models.items():
        for field_name, field in model.model_fields.items():
            since = (field.json_schema_extra or {}).get(SINCE_FORMAT, model.since_format)
            known = field_name in released.get(name, ())
            assert since == 1 if known else 1 < since <= FORMAT, f"{name}.{field_name}"
        assert set(released.get(name, ())) <= set(model.model_fields)


def test_a_new_game_gets_the_newest_rules_that_the_writable_format_allows():
    assert (newest_rules(1), newest_rules(FORMAT)) == (1, RULES_VERSION)


def from_the_future(lines, index):
    lines[index] |= {"format": FORMAT + 1, "weather": "rain"}
    lines[index]["events"].append({"type": "Rained"})
    return rechained(lines)


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize("index", [0, 9])
def test_a_file_from_a_newer_release_is_not_called_failed(stoneage, saved, command, index):
    ran = stoneage(command, saved(jsonl(from_the_future(random_game(1).lines, index))))
    assert ran.status == 2
    assert "this needs a newer stoneage" in ran.out + ran.err
    assert "FAILED" not in ran.out + ran.err


def test_a_later_commit_whose_format_was_tampered_with_still_fails(stoneage, saved):
    lines = random_game(1).lines
    lines[9]["format"] = FORMAT + 1
    assert lines[9]["hash"] != hash_of(lines[9])
    assert stoneage("verify", saved(jsonl(lines))).status == 1


@pytest.mark.parametrize("change", ["fields", "format", "rules"])
def test_a_service_that_meets_a_newer_log_says_so(change):
    first = Table([PERSON, OPEN]).lines[0]
    if change == "fields":
        (first,) = from_the_future([first], 0)
    elif change == "format":
        first["format"] = FORMAT + 1
    else:
        first["events"][0]["rules"] = RULES_VERSION + 1
    with pytest.raises(NewerReleaseError, match="this needs a newer stoneage"):
        read(Game("game"), [Entry(orjson.dumps(first))])


def test_a_game_with_house_rules_verifies_and_the_report_states_them(stoneage, saved):
    path = saved(jsonl([*random_game(1, house_rules=RULES).lines, {"names": ["Ada", "Ben"]}]))
    ran = stoneage("verify", path)
    assert ran.status == 0
    assert "House rule: Starving costs 3 points for each food that is missing." in ran.out
    assert "House rule: The starting points are -3 for Seat 0 and 0 for Seat 1." in ran.out
    assert "House rule: Seat 1 plays first" in ran.out
    (report,) = orjson.loads(stoneage("verify", "--json", path).out)["files"]
    assert (report["format"], report["house_rules"]) == (2, RULES.chosen())
    assert "Ada starts with -3 points." in stoneage("replay", path).out
    assert "starting points" in stoneage("replay", path, "--explain", "0").out


@pytest.mark.parametrize(
    "forged",
    [
        {"starvation_per_food": 2},
        {"starting_points": [0, 0]},
        {"starting_points": [-3, 0, 0]},
        {"first_player": 0},
        {"first_player": 3},
        {"starvation_per_food": 1000},
    ],
    ids=str,
)
def test_house_rules_that_were_changed_afterwards_fail_the_audit(stoneage, saved, forged):
    lines = random_game(1, house_rules=RULES).lines
    lines[0]["events"][0]["house_rules"] |= forged
    assert stoneage("verify", saved(jsonl(rechained(lines)))).status == 1


def test_house_rules_in_a_game_that_claims_format_1_fail_the_audit(stoneage, saved):
    lines = [line | {"format": 1} for line in random_game(1, house_rules=RULES).lines]
    assert stoneage("verify", saved(jsonl(rechained(lines)))).status == 1
