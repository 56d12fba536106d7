"""`--house-rules`, in every way that people type it."""

import json

import pytest

from stoneage.rules.house_rules import HouseRules

SIMULATE = ("simulate", "--bots", "greedy,greedy", "--seed", "1", "--jobs", "1")
ALL = {"starvation_per_food": 3, "must_feed": True, "starting_points": [-3, 0], "first_player": 1}


def report(stoneage, *words, games=1):
    ran = stoneage(*SIMULATE, "--games", games, "--json", *words)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


@pytest.mark.parametrize(
    "words",
    [
        [json.dumps(ALL)],
        ["starvation_per_food=3,must_feed=true,starting_points=-3,0,first_player=1"],
        ["starvation-per-food = 3, must-feed, starting-points = [-3, 0], first-player = 1"],
        ["starvation_per_food=3", "must_feed=Yes", "starting_points=-3,+0", "first_player=1"],
        ["must_feed first_player=1", "--house-rules", "starting_points=-3,0 starvation_per_food=3"],
    ],
)
def test_each_spelling_gives_the_same_rules(stoneage, words):
    assert report(stoneage, "--house-rules", *words)["house_rules"] == ALL


@pytest.mark.parametrize("words", [[], ["--house-rules", "{}"], ["--house-rules", "must_feed=no"]])
def test_rules_that_change_nothing_are_none(stoneage, words):
    assert report(stoneage, *words)["house_rules"] == {}


def test_a_rule_about_seats_stays_with_the_seat_while_the_bots_rotate(stoneage):
    plain = report(stoneage, games=4)
    ruled = report(stoneage, "--house-rules", "starting_points=-100,100", games=4)
    assert [seat["wins"] for seat in ruled["seats"]] == [0, 4]
    assert [bot["wins"] for bot in ruled["bots"]] == [2, 2]
    for before, after, points in zip(plain["seats"], ruled["seats"], (-100, 100), strict=True):
        assert after["mean_score"] == before["mean_score"] + points


def test_the_table_names_the_rules_and_shows_the_seats(stoneage):
    out = stoneage(*SIMULATE, "--games", 1, "--house-rules", "first_player=1").out
    assert "House rule: Seat 1 plays first" in out
    assert "\nseat  wins" in out


@pytest.mark.parametrize("command", [SIMULATE, ("demo", "--players", 2)])
@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("starvation_per_food=21", "starvation_per_food: input should be less than or equal to 20"),
        ("starvation_per_food=1.5", 'a valid integer; found "1.5"'),
        ("starvation_per_food", "needs a value"),
        ("must_feed=maybe", 'a valid boolean; found "maybe"'),
        ("must_feed,must_feed", "must_feed is given twice"),
        ("starting_points=1", "each of the 2 seats"),
        ("starting_points=1,2,3", "each of the 2 seats"),
        ("first_player=2", "the seats are 0 to 1"),
        ("famine\x1b[2J=1", 'there is no rule "famine\\u001b[2J"'),
        ('{"famine": 1}', ", ".join(list(HouseRules.model_fields)[:2])),
        ('{"must_feed": 1}', "a valid boolean"),
        ('{"must_feed": ', "the JSON is cut short"),
        ("{must_feed: true}", "not JSON"),
    ],
)
def test_a_bad_rule_gets_one_line_and_status_2(stoneage, command, given, cause):
    status, out, err = stoneage(*command, "--house-rules", given)
    assert (status, out) == (2, "")
    (line,) = err.splitlines()
    assert line.startswith("stoneage: --house-rules: ")
    assert cause in line
