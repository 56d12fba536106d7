import json
from pathlib import Path

import pytest

from stoneage.rules import events as ev
from stoneage.rules.goods import Goods
from stoneage.rules.moves import Buy, TakeResources
from stoneage.rules.refusals import Refusal
from stoneage.views.components import components
from tests.unit.rules.given import Given, held_tools, resolving, tools

PRINTED = json.loads((Path(__file__).parents[2] / "fixtures/components.json").read_text())
RICH = {"goods": {"food": 20, "wood": 9, "brick": 9, "stone": 9, "gold": 9}}


def having_bought(card, tribe=None, **position):
    tribe = {"goods": {"food": 0, "wood": 1}, **(tribe or {})}
    game = resolving(tribe, card_1=1, display=[card, None, None, None], **position)
    game.when("buy", spot="card_1", pay={"wood": 1})
    return game


def at_building(tile, tribe=RICH):
    others = [each for each in ("B01", "B02", "B03") if each != tile]
    return resolving(tribe, building_2=1, stacks=[others[:1], [tile, others[1]]])


def test_the_cards_and_buildings_are_the_printed_ones():
    assert {part: components()[part] for part in PRINTED} == PRINTED


@pytest.mark.parametrize("cost", [1, 2, 3, 4])
def test_a_card_costs_its_place_in_the_display(cost):
    spot = f"card_{cost}"
    game = resolving(RICH, display=["C11", "C12", "C13", "C14"], **{spot: 1})
    for wrong in (cost - 1, cost + 1):
        assert game.refusal("buy", spot=spot, pay={"gold": wrong}) is Refusal.WRONG_CARD_PRICE
    game.when("buy", spot=spot, pay={"wood": 1, "gold": cost - 1})
    assert game.me.cards == (f"C1{cost}",)
    assert game.me.goods[1:] == (8, 9, 9, 10 - cost)
    assert game.state.display[cost - 1] is None


@pytest.mark.parametrize("spot", ["card_3", "building_1"])
def test_nothing_is_paid_in_food_or_in_what_is_not_held(spot):
    game = resolving({"goods": {"wood": 2}}, **{spot: 1})
    assert game.refusal("buy", spot=spot, pay={"wood": 2, "food": 1}) is Refusal.FOOD_IS_NO_RESOURCE
    assert game.refusal("buy", spot=spot, pay={"wood": 2, "brick": 1}) is Refusal.CANNOT_AFFORD


@pytest.mark.parametrize("spot", ["card_1", "building_1"])
def test_a_player_who_could_pay_may_decline_and_the_piece_stays(spot):
    game = resolving(RICH, **{spot: 1})
    before = game.state
    assert game.when("decline", spot=spot) == [ev.PurchaseDeclined(seat=0, spot=spot)]
    assert spot not in game.state.spots
    assert (game.state.display, game.state.stacks) == (before.display, before.stacks)
    assert game.state.tribes == before.tribes


@pytest.mark.parametrize("card", [c for c in PRINTED["cards"] if c["top"]["type"] == "goods"])
def test_a_goods_card_gives_what_it_shows(card):
    top = card["top"]
    assert having_bought(card["id"]).me.goods == Goods(**{top["good"]: top["amount"]})


def test_a_points_card_scores_at_once():
    game = having_bought("C26")
    assert game.all(ev.PointsScored) == [
        ev.PointsScored(seat=0, points=3, reason="card", piece="C26")
    ]
    assert game.me.score == 3


def test_a_card_gives_a_tool_or_agriculture_up_to_the_cap():
    assert held_tools(having_bought("C29").me) == [1]
    assert held_tools(having_bought("C29", {"tools": tools(4, 4, 4)}).me) == [4, 4, 4]
    assert having_bought("C30").me.agriculture == 1
    assert having_bought("C30", {"agriculture": 10}).me.agriculture == 10


@pytest.mark.parametrize(
    ("card", "good", "amount"), [("C23", "gold", 2), ("C24", "stone", 2), ("C25", "wood", 4)]
)
def test_a_resource_dice_card_gathers_with_two_dice_and_tools(card, good, amount):
    game = having_bought(card, {"tools": tools(3)}, dice=[4, 5])
    game.when("use_tools", tools=[3])
    assert game.me.goods == Goods(**{good: amount})


@pytest.mark.parametrize(("card", "value"), [("C33", 2), ("C34", 3), ("C35", 4)])
def test_a_one_use_tool_is_kept(card, value):
    assert having_bought(card).me.one_use_tools == (value,)


@pytest.mark.parametrize(
    ("face", "gain"),
    [
        (1, ev.GoodsGained(seat=0, good="wood", amount=1, source="die")),
        (2, ev.GoodsGained(seat=0, good="brick", amount=1, source="die")),
        (3, ev.GoodsGained(seat=0, good="stone", amount=1, source="die")),
        (4, ev.GoodsGained(seat=0, good="gold", amount=1, source="die")),
        (5, ev.ToolGained(seat=0, source="die")),
        (6, ev.AgricultureGained(seat=0, source="die")),
    ],
)
def test_each_item_die_gives_its_item(face, gain):
    game = having_bought("C01", dice=[face, 7 - face])
    assert game.when("pick_die", face=face) == [ev.DiePicked(seat=0, face=face), gain]


def test_item_dice_are_asked_about_only_while_they_differ():
    game = having_bought("C01", players=4, dice=[2, 4, 2, 6], hunt=1)
    assert [move.face for move in game.moves] == [2, 4, 6]
    game.when("pick_die", face=6)
    assert game.asked == (1, "pick_die")
    assert game.refusal("pick_die", face=6) is Refusal.NO_SUCH_DIE
    assert game.refusal("use_tools") is Refusal.WRONG_MOVE
    game.when("pick_die", face=4)
    assert [(each.seat, each.face) for each in game.all(ev.DiePicked)] == [(1, 4), (2, 2), (3, 2)]
    assert game.asked == (0, "resolve")


def test_item_dice_go_round_from_a_buyer_in_the_last_seat():
    buyer, spots = {"goods": {"wood": 1}}, {"card_1": [0, 0, 1]}
    game = Given({}, {}, buyer, phase="resolution", spots=spots, dice=[5, 5, 5])
    game.when("buy", seat=2, spot="card_1", pay={"wood": 1})
    assert [each.seat for each in game.all(ev.DiePicked)] == [2, 0, 1]


def test_the_extra_card_is_the_decks_top_and_its_top_half_does_nothing():
    game = having_bought("C32", deck=["C17", "C05"])
    assert (game.me.cards, game.me.face_down) == (("C32",), ("C17",))
    assert game.me.goods == Goods()
    assert game.state.deck == 1


def test_an_empty_deck_gives_no_extra_card():
    game = having_bought("C32", deck=[])
    assert (game.me.face_down, game.state.deck) == ((), 0)


def test_the_choice_card_is_cashed_once_for_any_two_resources():
    game = having_bought("C36", hunt=1)
    assert len([move for move in game.moves if isinstance(move, TakeResources)]) == 10
    assert game.refusal("take_resources", take={"gold": 1}) is Refusal.TAKE_TWO
    assert game.refusal("take_resources", take={"gold": 3}) is Refusal.TAKE_TWO
    assert game.refusal("take_resources", take={"food": 2}) is Refusal.FOOD_IS_NO_RESOURCE
    game.when("take_resources", take={"gold": 1, "brick": 1})
    assert game.me.goods == Goods(brick=1, gold=1)
    assert game.asked == (0, "resolve")
    assert game.refusal("take_resources", take={"gold": 2}) is Refusal.NO_CHOICE_CARD


@pytest.mark.parametrize("tile", [b for b in PRINTED["buildings"] if b["type"] == "fixed"])
def test_a_fixed_building_takes_its_printed_cost_for_its_printed_points(tile):
    game = at_building(tile["id"])
    assert [move.pay for move in game.moves if isinstance(move, Buy)] == [tile["cost"]]
    assert game.refusal("buy", spot="building_2", pay={"gold": 3}) is Refusal.WRONG_BUILDING_PRICE
    game.when("buy", spot="building_2", pay=tile["cost"])
    assert (game.me.score, game.me.buildings) == (tile["points"], (tile["id"],))


@pytest.mark.parametrize(
    ("tile", "ways", "pay", "points"),
    [
        ("B18", 4, {"stone": 4}, 20),
        ("B19", 18, {"wood": 3, "gold": 1}, 15),
        ("B20", 12, {"wood": 1, "brick": 1, "gold": 2}, 19),
        ("B21", 1, {"wood": 1, "brick": 1, "stone": 1, "gold": 1}, 18),
        ("B22", 4, {"brick": 5}, 20),
        ("B23", 24, {"stone": 2, "gold": 3}, 28),
        ("B24", 24, {"wood": 3, "brick": 1, "stone": 1}, 18),
        ("B25", 4, {"wood": 2, "brick": 1, "stone": 1, "gold": 1}, 21),
        ("B26", 329, {"wood": 1}, 3),
        ("B27", 329, {"gold": 7}, 42),
    ],
)
def test_any_other_building_scores_the_values_paid(tile, ways, pay, points):
    game = at_building(tile)
    assert len([move for move in game.moves if isinstance(move, Buy)]) == ways
    game.when("buy", spot="building_2", pay=pay)
    assert game.all(ev.PointsScored) == [
        ev.PointsScored(seat=0, points=points, reason="building", piece=tile)
    ]


@pytest.mark.parametrize(
    ("tile", "pay"),
    [
        ("B19", {"wood": 4}),
        ("B19", {"wood": 2, "brick": 1, "stone": 1}),
        ("B19", {"wood": 2, "brick": 1}),
        ("B19", {"wood": 4, "brick": 0}),
        ("B26", {}),
        ("B26", {"wood": 8}),
    ],
)
def test_a_building_takes_exactly_its_number_and_kinds(tile, pay):
    refusal = at_building(tile).refusal("buy", spot="building_2", pay=pay)
    assert refusal is Refusal.WRONG_BUILDING_PRICE


def test_the_next_tile_is_shown_after_a_purchase():
    game = at_building("B26")
    game.when("buy", spot="building_2", pay={"wood": 1})
    assert game.all(ev.BuildingRevealed) == [ev.BuildingRevealed(spot="building_2", building="B02")]
    assert game.state.stacks == (("B01", 1), ("B02", 1))
