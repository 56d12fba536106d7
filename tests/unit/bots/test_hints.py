import orjson
import pytest

from stoneage.bots import hints, levels
from stoneage.rules.moves import parse_move
from stoneage.rules.state import Roll, Stack
from stoneage.views.view import view_of
from tests.unit.bots.positions import games_at_decisions, position, tribe, view

LAST_TILE = (Stack("B01", 1), Stack("B17", 5))
BUILDER = tribe(wood=2, brick=1, score=50)
COLLECTOR = tribe(wood=4, cards=("C01", "C02", "C03", "C04", "C16", "C23", "C11"))
LAST_CARDS = {"display": ("C13", "C07", "C26", "C19"), "deck": 0}
AT_A_BUILDING = {"building_1": (1, 0)}
ALL_BUT_ONE = {"forest": (4, 0), "clay_pit": (0, 5)}
NO_WOOD_OR_BRICK = {
    "hut": (2, 0),
    "toolmaker": (1, 0),
    "card_4": (1, 0),
    "forest": (0, 3),
    "clay_pit": (0, 2),
}
SITUATIONS = {
    "only_move": position("resolve", spots={"forest": (5, 0)}),
    "collect": position("resolve", BUILDER, spots={"forest": (4, 0), **AT_A_BUILDING}),
    "building": position("resolve", BUILDER, spots=AT_A_BUILDING, deck=4),
    "end_game": position("resolve", BUILDER, spots=AT_A_BUILDING, stacks=LAST_TILE),
    "play_on": position("resolve", BUILDER, tribe(score=99), spots=AT_A_BUILDING, stacks=LAST_TILE),
    "last_tile": position("place", BUILDER, spots=ALL_BUT_ONE, stacks=LAST_TILE),
    "culture": position("place", COLLECTOR, **LAST_CARDS),
    "block": position("place", tribe(score=50, food=0), COLLECTOR, **LAST_CARDS),
    "food": position("place", tribe(food=5), spots=NO_WOOD_OR_BRICK, round=200),
    "final_score": position(
        "place", tribe(cards=("C08", "C14", "C31")), spots=ALL_BUT_ONE, round=200
    ),
    "multiplier": position("resolve", tribe(wood=3, people=9), spots={"card_1": (1, 0)})._replace(
        display=("C18", None, None, None)
    ),
    "keep_resources": position(
        "resolve", tribe(gold=4), spots={"card_4": (1, 0)}, round=200
    )._replace(display=(None, None, None, "C11")),
    "cannot_pay": position("resolve", spots={"card_4": (1, 0), **AT_A_BUILDING}),
    "use_tools": position("tools", tribe(tools=(1,)), roll=Roll(0, (5,), "gold")),
    "save_tools": position(
        "tools", tribe(one_use_tools=(4,)), roll=Roll(0, (3, 3), "food"), spots={"river": (3, 0)}
    ),
    "best_die": position("pick_die", roll=Roll(0, (1, 6), None)),
    "cash_choice": position(
        "resolve", tribe(gold=1, choice_card=True), spots={"building_2": (1, 0)}
    ),
    "feed": position("feed", tribe(food=0, wood=3), hunger=1),
    "starve": position("feed", tribe(food=0, gold=4), hunger=4),
}


@pytest.mark.parametrize("code", SITUATIONS)
def test_the_reason_fits_the_situation(code):
    assert hints.hint(view(SITUATIONS[code]))["reason"]["code"] == code


@pytest.mark.slow
def test_a_hint_is_the_strong_bots_move_as_json_with_a_listed_reason():
    for game in games_at_decisions():
        shown = view_of(game, game.state.decision.seat)
        hint = hints.hint(shown)
        assert orjson.loads(orjson.dumps(hint)) == hint
        assert parse_move(hint["move"]) == levels.choose("strong", shown)
        listed = hints.REASONS[hint["reason"]["code"]]
        assert hint["reason"]["text"] == listed.format(penalty="10 points")
