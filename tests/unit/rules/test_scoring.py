"""Between rounds, the end, and the final score."""

import pytest

from stoneage.rules import events as ev
from stoneage.rules.holder import holder
from stoneage.rules.refusals import Refusal
from tests.unit.rules.given import Given, held_tools, tools


def ended(*tribes):
    players = max(2, len(tribes))
    stacks = [[], *[[f"B2{stack}"] for stack in range(1, players)]]
    return Given(*tribes, players=players, phase="feeding", stacks=stacks)


def test_a_new_round_readies_lasting_tools_and_passes_the_first_player_on():
    game = Given({"tools": tools(2, -2, -1)}, players=3, first_player=2, round=4, phase="feeding")
    assert game.events[-3:-1] == [ev.RoundEnded(round=4), ev.RoundStarted(round=5, first_player=0)]
    assert held_tools(game.me) == [2, 2, 1]
    assert game.asked == (0, "place")


def test_cards_slide_toward_cost_one_and_the_deck_may_be_used_up():
    game = Given(phase="feeding", display=[None, "C09", None, "C02"], deck=["C30", "C05"])
    assert game.state.display == ("C09", "C02", "C30", "C05")
    assert (game.state.status, game.state.deck) == ("playing", 0)


def test_an_empty_deck_does_not_end_a_game_whose_display_is_full():
    assert Given(phase="feeding", deck=[]).state.round == 2


def test_the_game_ends_when_the_deck_cannot_fill_the_display():
    game = Given(phase="feeding", round=9, display=[None, "C09", None, "C02"], deck=["C30"])
    assert (game.state.result.reason, game.state.round) == ("cards", 9)
    assert game.state.display == (None, "C09", None, "C02")


def test_a_round_that_empties_a_stack_is_played_out_with_its_feeding():
    spots = {"building_1": [1, 0], "hunt": [0, 1]}
    poor = {"goods": {"food": 0, "wood": 1}}
    game = Given(poor, phase="resolution", spots=spots, stacks=[["B26"], ["B01"]], dice=[6])
    game.when("buy", spot="building_1", pay={"wood": 1})
    assert game.state.stacks[0] == (None, 0)
    game.when("resolve", seat=1, spot="hunt")
    assert game.state.result.reason == "buildings"
    assert game.me.score == 3 - 10


def test_round_200_is_the_last():
    assert Given(phase="feeding", round=199).state.round == 200
    assert Given(phase="feeding", round=200).state.result.reason == "round_limit"


def test_nothing_is_legal_after_the_end():
    game = ended()
    assert (game.moves, holder(game.state)) == ([], None)
    assert game.refusal("starve", seat=0) is Refusal.DECISION_NOT_OPEN


EVERY_SYMBOL = ["C01", "C02", "C03", "C04", "C11", "C16", "C23", "C26"]


@pytest.mark.parametrize(
    ("tribe", "category", "points"),
    [
        ({"cards": ["C01"]}, "culture", 1),
        ({"cards": ["C01", "C17"]}, "culture", 1 + 1),
        ({"cards": EVERY_SYMBOL}, "culture", 64),
        ({"cards": [*EVERY_SYMBOL, "C17", "C30", "C22"]}, "culture", 64 + 9),
        ({"cards": ["C32"], "face_down": ["C26"]}, "culture", 4),
        ({"cards": ["C07", "C08"], "agriculture": 4}, "farmers", 12),
        (
            {"cards": ["C09", "C35"], "tools": tools(3, -2, 2), "one_use_tools": [4]},
            "toolmakers",
            21,
        ),
        ({"cards": ["C28", "C05"], "buildings": ["B01", "B02"]}, "builders", 8),
        ({"cards": ["C18"], "face_down": ["C19"], "people": 7}, "shamans", 21),
        ({"goods": {"food": 30, "wood": 1, "brick": 2, "stone": 3, "gold": 4}}, "resources", 10),
        ({"choice_card": True}, "resources", 2),
    ],
)
def test_final_scoring_adds_each_category_to_the_points_won_in_play(tribe, category, points):
    game = ended({"score": 50, **tribe})
    assert game.all(ev.PointsScored) == [
        ev.PointsScored(seat=0, points=points, reason=category, piece=None)
    ]
    score = game.state.result.scores[0]
    assert (score.in_play, getattr(score, category)) == (50, points)
    assert score.total == game.me.score == 50 + points


def test_face_down_cards_are_turned_up_at_the_end():
    game = ended({}, {"face_down": ["C26"]})
    assert game.all(ev.CardsRevealed) == [ev.CardsRevealed(seat=1, cards=("C26",))]


@pytest.mark.parametrize(
    ("tribes", "ranks"),
    [
        ([{"people": 9}, {"score": 1}], [2, 1]),
        ([{}, {"people": 6}], [2, 1]),
        ([{}, {"agriculture": 1}], [2, 1]),
        ([{"people": 7}, {"tools": tools(1, 1, -1)}], [2, 1]),
        ([{"one_use_tools": [4]}, {}], [1, 1]),
        ([{"people": 6}, {}, {"agriculture": 1}, {"score": -1}], [1, 3, 1, 4]),
    ],
)
def test_a_tie_goes_to_agriculture_tools_and_people_and_is_then_shared(tribes, ranks):
    result = ended(*tribes).state.result
    assert [score.rank for score in result.scores] == ranks
    assert result.winners == tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
