"""The bots and their hints under house rules."""

import itertools

import pytest

from stoneage.bots import arena, hints, levels
from stoneage.rules import engine
from stoneage.rules.evolve import fold
from stoneage.rules.house_rules import HouseRules
from stoneage.rules.moves import Buy, Decline, Feed, Starve
from stoneage.views.view import view_of
from tests.unit.bots.positions import position, tribe, view

MILD, HARSH = HouseRules(starvation_per_food=1), HouseRules(starvation_per_food=20)
MUST_FEED = HouseRules(must_feed=True)
RULEBOOK = HouseRules()


def hungry(rules, short, **goods):
    return view(position("feed", tribe(food=0, **goods), hunger=short, house_rules=rules))


def test_strong_pays_with_gold_where_starving_costs_more_or_is_not_allowed():
    assert levels.choose("strong", hungry(RULEBOOK, 4, gold=4)) == Starve()
    assert levels.choose("strong", hungry(HARSH, 4, gold=4)) == Feed(pay={"gold": 4})
    assert levels.choose("strong", hungry(MUST_FEED, 4, gold=4)) == Feed(pay={"gold": 4})


@pytest.mark.parametrize("level", ["greedy", "strong", "expert"])
def test_a_bot_keeps_its_resources_where_starving_costs_less(level):
    assert levels.choose(level, hungry(RULEBOOK, 1, stone=1)) == Feed(pay={"stone": 1})
    assert levels.choose(level, hungry(MILD, 1, stone=1)) == Starve()


@pytest.mark.parametrize("level", ["strong", "expert"])
def test_a_bot_declines_a_building_whose_price_it_will_need_for_a_harsh_meal(level):
    me = tribe(food=2, wood=2, brick=1)
    at_a_building = position("resolve", me, spots={"building_1": (1, 0)}, round=200)
    moves = [
        levels.choose(level, view(at_a_building._replace(house_rules=rules)))
        for rules in (MILD, HARSH)
    ]
    assert moves == [
        Buy(spot="building_1", pay={"wood": 2, "brick": 1}),
        Decline(spot="building_1"),
    ]


@pytest.mark.parametrize("level", levels.LEVELS)
def test_no_bot_starves_where_that_is_not_allowed(level):
    rules = HouseRules(must_feed=True, starvation_per_food=1)
    for short, gold, choice_card in itertools.product((1, 2, 5), range(7), (False, True)):
        me = tribe(food=0, gold=gold, choice_card=choice_card)
        state = position("feed", me, hunger=short, house_rules=rules)
        assert levels.choose(level, view(state)) in engine.legal_moves(state)


def times_starved(level, rules, games):
    starved = 0
    for number in range(games):
        game, chance = arena.new_game([level] * 2, f"{number:064x}", rules)
        while decision := game.state.decision:
            move = levels.choose(level, view_of(game, decision.seat))
            events = engine.decide(game.state, decision.seat, move, chance)
            state, following = engine.advance(fold(game.state, events), chance)
            starved += sum(event.type == "TribeStarved" for event in (*events, *following))
            game = game._replace(state=state)
    return starved


@pytest.mark.parametrize("level", ["greedy", pytest.param("strong", marks=pytest.mark.long)])
def test_over_whole_games_a_bot_starves_less_under_a_harsher_penalty(level):
    assert times_starved(level, MILD, 2) > 5 * (1 + times_starved(level, HARSH, 2))


@pytest.mark.parametrize(
    ("shown", "code", "words"),
    [
        (hungry(RULEBOOK, 4, gold=4), "starve", "Losing 10 points costs less"),
        (hungry(MILD, 1, gold=4), "starve", "Losing 1 point costs less"),
        (hungry(HARSH, 2, gold=4), "feed", "less than losing 40 points."),
        (hungry(MUST_FEED, 4, gold=4, stone=1), "feed", "has to be fed"),
    ],
)
def test_a_hint_states_the_penalty_of_its_own_game(shown, code, words):
    reason = hints.hint(shown)["reason"]
    assert reason["code"] == code
    assert words in reason["text"]
