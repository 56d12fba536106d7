"""The view's warnings about food and limits, held to what then happens."""

import random
from collections import Counter

import pytest

from stoneage.rules import engine
from stoneage.rules import events as ev
from stoneage.rules.goods import Goods
from stoneage.rules.state import State, Tribe
from stoneage.rules.tools import Tool
from stoneage.views import forecast
from stoneage.views.view import board_of
from tests.support.games import PERSON, Table, keen_move

VILLAGE_GAINS = {
    "hut": ("people", ev.PersonBorn),
    "field": ("agriculture", ev.AgricultureGained),
    "toolmaker": ("tool", ev.ToolGained),
}


@pytest.fixture(scope="module")
def games():
    """Seeded games whose first tribe always takes one village spot, and so reaches its limit."""
    tables = []
    for number in range(6):
        table, rng = Table([PERSON] * 2, f"{number:064x}"), random.Random(number)
        favourite = list(VILLAGE_GAINS)[number % 3]
        while not table.state.over and table.state.round <= 25:
            moves = engine.legal_moves(table.state)
            liked = [move for move in moves if getattr(move, "spot", None) == favourite]
            village = liked and table.state.decision.seat == 0
            table.move(liked[0] if village else keen_move(table.state, rng))
        tables.append(table)
    return tables


def decisions(games):
    """Each open decision's view, with the events that came after it."""
    for table in games:
        events, done = table.events, 0
        for step in table.steps:
            done += len(step.events)
            if step.game.state.decision:
                yield board_of(step.game.state), events[done:]


def next_meal(events, seat):
    """The food that was missing at it, and what dice and cards had brought toward it."""
    found = 0
    for event in (event for event in events if getattr(event, "seat", None) == seat):
        match event:
            case ev.FoodRanShort():
                return event.short, found
            case ev.TribeFed():
                return 0, found
            case ev.GoodsGathered(good="food") | ev.GoodsGained(good="food"):
                found += event.amount
            case ev.AgricultureGained() if event.source != "village":
                found += 1
    return None


@pytest.mark.parametrize(
    ("people", "food", "agriculture", "spots", "short"),
    [
        (6, 5, 1, {"hut": (2,)}, 1),
        (5, 2, 2, {"field": (1,)}, 0),
        (10, 9, 1, {"hut": (2,)}, 0),
        (5, 3, 0, {"hunt": (4,)}, 0),
        (5, 3, 0, {"hunt": (3,)}, 2),
    ],
)
def test_the_projection_counts_what_is_certain(people, food, agriculture, spots, short):
    tribe = Tribe(people=people, agriculture=agriculture, goods=Goods(food))
    assert forecast.projected_shortfall(State(tribes=(tribe,), spots=spots), 0) == short


def test_a_tribe_is_at_its_limits_with_ten_people_ten_agriculture_and_three_fours():
    fours = (Tool(4, False),) * 3
    full = Tribe(people=10, agriculture=10, tools=fours)
    assert forecast.at_limit(full) == ["people", "agriculture", "tool"]
    nearly = Tribe(people=9, agriculture=9, tools=(*fours[:2], Tool(3, False)))
    assert forecast.at_limit(nearly) == []


def test_while_a_tribe_eats_every_shortfall_is_the_decisions(games):
    feeding = [view for view, _ in decisions(games) if view["decision"]["kind"] == "feed"]
    assert len(feeding) > 20
    for view in feeding:
        player = view["players"][view["decision"]["seat"]]
        assert player["shortfall"] == player["projected_shortfall"] == view["decision"]["short"]


def test_a_tribe_then_lacks_what_was_projected_less_what_dice_and_cards_brought(games):
    hungry = 0
    for view, later in decisions(games):
        for player in view["players"] if view["phase"] == "resolution" else ():
            if meal := next_meal(later, player["seat"]):
                short, found = meal
                assert short == max(0, player["projected_shortfall"] - found), view
                hungry += short > 0
    assert hungry > 100


def test_placing_in_the_village_changes_the_projection_as_its_option_said(games):
    views, changed = [view for view, _ in decisions(games)], 0
    for (before, later), after in zip(decisions(games), views[1:], strict=False):
        placed = later[0] if later else None
        if isinstance(placed, ev.PeoplePlaced) and placed.spot in forecast.MEAL_SPOTS:
            promised = before["decision"]["spots"][placed.spot]["projected_shortfall"]
            assert after["players"][placed.seat]["projected_shortfall"] == promised
            changed += promised != before["players"][placed.seat]["projected_shortfall"]
    assert changed > 20


def test_the_village_gives_nothing_exactly_when_the_tribe_is_at_that_limit(games):
    outcomes = Counter()
    for view, later in decisions(games):
        if later and isinstance(later[0], ev.SpotResolved) and later[0].spot in VILLAGE_GAINS:
            name, gain = VILLAGE_GAINS[later[0].spot]
            at_limit = name in view["players"][later[0].seat]["at_limit"]
            assert isinstance(later[1], gain) != at_limit
            outcomes[name, at_limit] += 1
    assert len(outcomes) == 6
