import pytest

from stoneage.rules import events as ev
from stoneage.rules.moves import Resolve
from stoneage.rules.refusals import Refusal
from tests.unit.rules.given import Given, held_tools, resolving, tools


@pytest.mark.parametrize(
    ("spot", "good", "amount"),
    [
        ("hunt", "food", 8),
        ("forest", "wood", 5),
        ("clay_pit", "brick", 4),
        ("quarry", "stone", 3),
        ("river", "gold", 2),
    ],
)
def test_a_die_for_each_person_is_divided_by_the_value_rounding_down(spot, good, amount):
    game = resolving({"goods": {"food": 0}}, dice=[6, 5, 6], **{spot: 3})
    game.when("resolve", spot=spot)
    assert game.events[:3] == [
        ev.SpotResolved(seat=0, spot=spot, people=3),
        ev.DiceRolled(seat=0, dice=(6, 5, 6), good=good),
        ev.GoodsGathered(seat=0, good=good, amount=amount, total=17),
    ]
    assert game.me.goods.of(good) == sum(game.me.goods) == amount


def test_a_player_resolves_every_spot_in_any_order_before_the_next_player():
    spots = {"hunt": [1, 0, 1], "field": [0, 0, 1]}
    game = Given(players=3, first_player=1, phase="resolution", spots=spots, dice=[1, 1])
    assert game.asked == (2, "resolve")
    assert game.moves == [Resolve(spot="field"), Resolve(spot="hunt")]
    game.when("resolve", spot="hunt")
    assert game.asked == (2, "resolve")
    game.when("resolve", spot="field")
    assert game.asked == (0, "resolve")
    game.when("resolve", spot="hunt")
    assert game.all(ev.ResolutionEnded)


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        ({"kind": "resolve", "spot": "hunt"}, Refusal.NOBODY_THERE),
        ({"kind": "decline", "spot": "card_2"}, Refusal.NOBODY_THERE),
        ({"kind": "resolve", "spot": "card_1"}, Refusal.BUY_OR_DECLINE),
        ({"kind": "buy", "spot": "forest"}, Refusal.NOTHING_TO_BUY),
        ({"kind": "decline", "spot": "forest"}, Refusal.NOTHING_TO_BUY),
        ({"kind": "place", "spot": "river", "people": 1}, Refusal.WRONG_MOVE),
        ({"kind": "use_tools"}, Refusal.WRONG_MOVE),
        ({"kind": "take_resources", "take": {"gold": 2}}, Refusal.NO_CHOICE_CARD),
    ],
)
def test_a_spot_is_resolved_only_by_its_owner_and_in_its_own_way(move, refusal):
    assert resolving(forest=1, card_1=1).refusal(**move) is refusal


@pytest.mark.parametrize(
    ("tribe", "asked"),
    [
        ({"tools": tools(1)}, False),
        ({"tools": tools(1, 1)}, True),
        ({"tools": tools(1, -1)}, False),
        ({"one_use_tools": [2]}, True),
    ],
)
def test_tools_are_asked_for_only_if_all_together_would_raise_the_yield(tribe, asked):
    game = resolving(tribe, river=1, dice=[4])
    game.when("resolve", spot="river")
    assert game.asked == ((0, "tools") if asked else (1, "resolve"))
    assert "river" not in game.state.spots


def rolled_four_at_the_river(**tribe):
    game = resolving(tribe, river=1, forest=1, dice=[4, 2])
    game.when("resolve", spot="river")
    return game


def test_any_number_of_tools_are_added_before_dividing():
    game = rolled_four_at_the_river(tools=tools(2, 2, 1), one_use_tools=[4, 2])
    assert game.when("use_tools", tools=[2, 2], one_use=[4]) == [
        ev.ToolsUsed(seat=0, tools=(2, 2), one_use=(4,)),
        ev.GoodsGathered(seat=0, good="gold", amount=2, total=12),
    ]
    assert held_tools(game.me) == [-2, -2, 1]
    assert game.me.one_use_tools == (2,)


def test_a_player_may_add_no_tool_or_waste_one():
    for added in ([], [1]):
        game = rolled_four_at_the_river(tools=tools(1, 1))
        game.when("use_tools", tools=added)
        assert game.me.goods.gold == 0
        assert held_tools(game.me).count(-1) == len(added)


@pytest.mark.parametrize(
    "added", [{"tools": [1]}, {"tools": [2, 2]}, {"tools": [3]}, {"one_use": [2]}, {"tools": [0]}]
)
def test_a_tool_is_added_whole_and_only_while_it_is_ready(added):
    game = rolled_four_at_the_river(tools=tools(2, -2, -1), one_use_tools=[3])
    assert game.refusal("use_tools", **added) is Refusal.TOOL_NOT_READY


def test_equal_choices_of_tools_are_listed_once():
    game = rolled_four_at_the_river(tools=tools(2, 2, 1))
    assert sorted(move.tools for move in game.moves) == [(), (1,), (2,), (2, 1), (2, 2), (2, 2, 1)]


def test_nothing_else_is_done_while_tools_are_asked_for():
    game = rolled_four_at_the_river(tools=tools(2), choice_card=True)
    assert game.refusal("resolve", spot="forest") is Refusal.WRONG_MOVE
    assert game.refusal("pick_die", face=4) is Refusal.WRONG_MOVE
    assert game.refusal("take_resources", take={"gold": 2}) is Refusal.WRONG_MOVE


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], [1]),
        ([-1], [1, -1]),
        ([1, 1], [1, 1, 1]),
        ([1, 1, 1], [2, 1, 1]),
        ([1, -1, -1], [2, -1, -1]),
        ([2, 2, -1], [2, 2, -2]),
        ([4, 4, 3], [4, 4, 4]),
        ([4, 4, -4], [4, 4, -4]),
    ],
)
def test_the_toolmaker_gives_three_tools_and_then_raises_a_lowest_one(before, after):
    game = resolving({"tools": tools(*before)}, toolmaker=1)
    game.when("resolve", spot="toolmaker")
    assert held_tools(game.me) == after


@pytest.mark.parametrize(("before", "after"), [(5, 6), (9, 10), (10, 10)])
def test_the_hut_gives_a_person_and_the_field_agriculture_up_to_ten(before, after):
    game = resolving({"people": before, "agriculture": before}, hut=2, field=1)
    game.when("resolve", spot="hut")
    assert (game.me.people, game.me.agriculture) == (after, before)
    game.when("resolve", spot="field")
    assert (game.me.people, game.me.agriculture) == (after, after)


def test_a_newborn_eats_and_a_new_field_yields_in_the_same_round():
    game = Given(phase="resolution", spots={"hut": [2, 0], "field": [0, 1]})
    game.when("resolve", spot="hut")
    game.when("resolve", spot="field")
    assert [tribe.goods.food for tribe in game.state.tribes] == [6, 8]


def test_what_is_gathered_pays_for_a_card_at_once():
    game = resolving(forest=1, card_1=1, dice=[3], display=["C17", "C01", "C02", "C03"])
    assert game.refusal("buy", spot="card_1", pay={"wood": 1}) is Refusal.CANNOT_AFFORD
    game.when("resolve", spot="forest")
    game.when("buy", spot="card_1", pay={"wood": 1})
    assert game.me.cards == ("C17",)
