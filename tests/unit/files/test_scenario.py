import pytest

from tests.support.games import jsonl

TWO = {"players": [{}, {}]}
HUNT = {"seat": 0, "type": "place", "spot": "hunt", "people": 1}
AT_THE_HUNT = {**TWO, "phase": "resolution", "spots": {"hunt": [2, 1]}}


@pytest.fixture
def check(stoneage, saved):
    return lambda *scenarios: stoneage("scenario", saved(jsonl(scenarios)))


def test_what_is_left_out_is_dealt_in_order_from_the_pieces_named_nowhere_else(check):
    position = {"players": [{"cards": ["C02"], "face_down": ["C04"], "buildings": ["B01"]}, {}]}
    expect = {
        "players": [{"face_down": ["C04"], "goods": {"food": 12}}, {"people": 5}],
        "display": ["C01", "C03", "C05", "C06"],
        "deck": 30,
        "stacks": [{"top": "B02", "left": 7}, {"top": "B09", "left": 7}],
        "decision": {"id": 1, "seat": 0, "kind": "place"},
    }
    assert check({"position": position, "expect": expect}).status == 0


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"expect": {"round": 2}}, "expect.round: expected 2, found 1"),
        ({"expect": {"round": True}}, "expected true, found 1"),
        ({"expect": {"rond": 1}}, 'the view has no "rond"'),
        ({"expect": {"players": [{}, {"score": 3}]}}, "expect.players[1].score: expected 3"),
        ({"expect": {"players": [{}]}}, "expect.players: expected [{}]"),
        ({"expect": {"result": {}}}, "expected {}, found null"),
        ({"moves": [HUNT], "expect": {"spots": {}}}, 'expected {}, found {"hunt": [1, 0]}'),
        ({"moves": [{**HUNT, "refused": True}]}, "moves[0] should be refused"),
        ({"moves": [HUNT, HUNT]}, "moves[1] is refused (not_your_turn)"),
        ({"moves": [{**HUNT, "people": "1"}]}, "moves[0] is malformed: place.people"),
        (
            {
                "position": AT_THE_HUNT,
                "dice": [1],
                "moves": [{"seat": 0, "type": "resolve", "spot": "hunt"}],
            },
            "more dice than `dice` lists",
        ),
    ],
)
def test_a_scenario_that_goes_another_way_fails_and_says_where(check, scenario, message):
    ran = check({"position": TWO, **scenario}, {"position": TWO})
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert message in ran.out


@pytest.mark.parametrize("move", [{"type": "dance"}, {"people": -1}, {"seat": 9}, {"spot": 3}])
def test_a_malformed_move_counts_as_refused_and_changes_nothing(check, move):
    moves = [{**HUNT, **move, "refused": True}]
    assert check({"position": TWO, "moves": moves, "expect": {"spots": {}}}).status == 0


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"players": [{}]}, "position.players: list should have at least 2"),
        ({"players": [{"peeple": 6}, {}]}, "position.players[0].peeple: no such key"),
        ({"players": [{}, {"goods": {"wood": -1}}]}, "position.players[1].goods.wood"),
        ({"players": [{"cards": ["C99"]}, {}]}, 'cards are C01 to C36; found "C99"'),
        ({"players": [{"seat": 1}, {}]}, "list the players in seat order"),
        ({"players": [{"cards": ["C01"]}, {}], "deck": ["C01"]}, "C01 is named 2 times"),
        ({"phase": "lunch"}, "position.phase"),
        ({"first_player": 2}, "the seats are 0 to 1"),
        ({"deck": 29}, "position.deck: input should be a valid list"),
        ({"display": ["C01"]}, "position.display"),
        ({"stacks": [["B01"]]}, "2 players have 2 stacks"),
        ({"spots": {"hunt": [1]}}, "each of the 2 seats"),
        ({"spots": {"hunt": [6, 0]}}, "seat 0 has fewer people"),
        ({"spots": {"river": [4, 4]}}, "holds 7 people at most"),
        ({"spots": {"hut": [1, 1]}}, "exactly 2 of one player's"),
        ({"spots": {"card_1": [1, 1]}}, "exactly 1 of one player's"),
        ({"spots": {"building_3": [1, 0]}}, "no building lies there"),
        ({"spots": {"card_1": [1, 0]}, "display": [None] * 4}, "no card lies there"),
        ({"spots": {"hunt": [1, 0]}, "phase": "feeding"}, "the board is empty"),
    ],
)
def test_a_position_that_cannot_be_is_invalid_and_the_rest_still_run(check, position, message):
    ran = check({"position": TWO}, {"position": {**TWO, **position}}, {"position": TWO})
    assert (ran.status, ran.out.splitlines()[-1]) == (2, "2 passed, 0 failed, 1 invalid")
    assert "line 2: position" in ran.out
    assert message in ran.out


def test_a_name_stays_text(check):
    assert "\\x1b[2J\\n" in check({"name": "\x1b[2J\n", "position": TWO}).out


def test_a_position_may_have_house_rules(check):
    rules = {"starvation_per_food": 3, "must_feed": True, "starting_points": [-3, 2]}
    players = [{"goods": {"food": 1}}, {"goods": {"food": 4, "wood": 1}}]
    scenario = {
        "position": {"phase": "feeding", "house_rules": rules, "players": players},
        "moves": [{"seat": 1, "type": "starve", "refused": True}],
        "expect": {"house_rules": rules, "players": [{"score": -15}, {"score": 2}]},
    }
    assert check(scenario).status == 0


@pytest.mark.parametrize("rules", [{"first_player": 2}, {"starvation_per_food": 0}, {"rain": 1}])
def test_a_house_rule_that_cannot_be_is_named(check, rules):
    ran = check({"position": {**TWO, "house_rules": rules}})
    assert (ran.status, next(iter(rules)) in ran.out + ran.err) == (2, True)
