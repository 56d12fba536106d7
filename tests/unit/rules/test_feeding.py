from stoneage.rules import events as ev
from stoneage.rules.goods import Goods
from stoneage.rules.moves import Feed, Starve
from stoneage.rules.refusals import Refusal
from tests.unit.rules.given import Given


def feeding(tribe=None, **goods):
    return Given({"goods": goods, **(tribe or {})}, phase="feeding")


def test_agriculture_yields_and_then_each_person_eats_one_food():
    game = feeding({"people": 7, "agriculture": 3}, food=4, gold=1)
    assert game.events[:2] == [
        ev.FoodHarvested(seat=0, amount=3),
        ev.TribeFed(seat=0, food=7, pay={}),
    ]
    assert game.me.goods == Goods(gold=1)


def test_a_harvest_beyond_need_is_kept():
    assert feeding({"agriculture": 8}, food=0).me.goods.food == 3


def test_tribes_feed_one_after_another_from_the_first_player():
    short = {"goods": {"food": 4, "wood": 1}}
    game = Given(short, {}, short, first_player=2, phase="feeding")
    assert game.asked == (2, "feed")
    assert game.me.goods.food == 4
    game.when("starve")
    assert game.asked == (0, "feed")


def test_a_short_tribe_gives_up_all_its_food_before_it_is_asked():
    game = feeding({"agriculture": 1}, food=2, wood=1, gold=2)
    assert game.all(ev.FoodRanShort) == [ev.FoodRanShort(seat=0, food=3, short=2)]
    assert game.me.goods.food == 0
    assert game.moves == [Feed(pay={"wood": 1, "gold": 1}), Feed(pay={"gold": 2}), Starve()]


def test_the_whole_rest_is_paid_one_for_one():
    game = feeding(food=3, wood=1, gold=2)
    assert game.refusal("feed") is Refusal.WRONG_FEEDING
    assert game.refusal("feed", pay={"gold": 1}) is Refusal.WRONG_FEEDING
    assert game.refusal("feed", pay={"wood": 1, "gold": 2}) is Refusal.WRONG_FEEDING
    assert game.refusal("feed", pay={"wood": 2}) is Refusal.CANNOT_AFFORD
    assert game.refusal("feed", pay={"food": 2}) is Refusal.FOOD_IS_NO_RESOURCE
    assert game.refusal("resolve", spot="hunt") is Refusal.WRONG_MOVE
    game.when("feed", pay={"gold": 2})
    assert (game.me.goods, game.me.score) == (Goods(wood=1), 0)


def test_starving_costs_ten_points_below_zero_too_and_no_resources():
    game = feeding({"score": 4}, food=4, gold=3)
    game.when("starve")
    assert game.events[:2] == [
        ev.TribeStarved(seat=0),
        ev.PointsScored(seat=0, points=-10, reason="starvation", piece=None),
    ]
    assert (game.me.goods, game.me.score) == (Goods(gold=3), -6)


def test_a_tribe_that_could_not_pay_starves_unasked():
    game = feeding(food=2, wood=2)
    assert (game.me.goods, game.me.score, game.state.round) == (Goods(wood=2), -10, 2)


def test_an_uncashed_choice_card_counts_toward_paying():
    assert feeding({"choice_card": True}, food=2).me.score == -10
    game = feeding({"choice_card": True}, food=2, wood=1)
    assert game.refusal("feed", pay={"wood": 3}) is Refusal.CANNOT_AFFORD
    game.when("take_resources", take={"wood": 2})
    assert game.asked == (0, "feed")
    game.when("feed", pay={"wood": 3})
    assert (game.me.goods, game.me.score) == (Goods(), 0)
