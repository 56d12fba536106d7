"""Each house rule, from a game's creation to its audit."""

import pytest
from pydantic import ValidationError

from stoneage.history.game import Game, read
from stoneage.proof.house_rule_words import SENTENCES
from stoneage.rules import events as ev
from stoneage.rules.house_rules import HouseRules
from stoneage.rules.moves import Starve
from stoneage.rules.refusals import Refusal
from stoneage.views.components import components
from stoneage.views.offers import offer
from stoneage.views.reading import state_of
from stoneage.views.view import view_of
from tests.support.games import PERSON, Table, random_game
from tests.unit.rules.given import Given

ALL = HouseRules(starvation_per_food=3, must_feed=True, starting_points=(-3, 0), first_player=1)


def hungry(short, house_rules, **tribe):
    """Seat 0 lacks `short` food."""
    goods = {"food": 5 - short, **tribe.pop("goods", {})}
    return Given({"goods": goods, **tribe}, phase="feeding", house_rules=house_rules)


def offered(game):
    return offer(game.state, game.state.decision)


@pytest.mark.parametrize(("short", "lost"), [(1, 3), (4, 12), (5, 15)])
def test_starvation_per_food_replaces_the_flat_ten(short, lost):
    assert hungry(short, {"starvation_per_food": 3}).me.score == -lost
    assert hungry(short, {}).me.score == -10


def test_a_tribe_that_chooses_to_starve_loses_what_it_was_told():
    game = hungry(2, {"starvation_per_food": 7}, goods={"wood": 2})
    assert offered(game)["penalty"] == 14
    game.when("starve")
    assert (game.me.score, game.me.goods.wood) == (-14, 2)


def test_under_must_feed_a_tribe_that_can_pay_may_not_starve():
    game = hungry(2, {"must_feed": True}, goods={"wood": 1, "gold": 1})
    assert game.refusal("starve") is Refusal.MUST_FEED
    assert Starve() not in game.moves
    assert offered(game)["may_starve"] is False
    assert offered(game)["forced"] == {"type": "feed", "pay": {"wood": 1, "gold": 1}}


def test_under_must_feed_a_tribe_that_cannot_pay_starves_and_keeps_its_resources():
    game = hungry(2, {"must_feed": True}, goods={"wood": 1})
    assert (game.me.score, game.me.goods.wood) == (-10, 1)


def test_must_feed_does_not_force_the_choice_card_but_counts_what_it_gave():
    game = hungry(2, {"must_feed": True}, choice_card=True)
    assert Starve() in game.moves
    assert offered(game)["may_starve"] is True
    game.when("take_resources", take={"gold": 2})
    assert game.refusal("starve") is Refusal.MUST_FEED


def test_scoring_awards_the_starting_points_before_the_first_round():
    table = Table([PERSON] * 3, house_rules=HouseRules(starting_points=(-3, 0, 5)))
    assert [commit.service for commit in table.commits] == ["table", "scoring", "placement"]
    assert table.commits[1].events == (
        ev.PointsScored(seat=0, points=-3, reason="starting_points", piece=None),
        ev.PointsScored(seat=2, points=5, reason="starting_points", piece=None),
    )
    assert [tribe.score for tribe in table.state.tribes] == [-3, 0, 5]


def test_starting_points_change_the_totals_and_nothing_else():
    plain = random_game(3).state.result
    bid = random_game(3, house_rules=HouseRules(starting_points=(-100, 7))).state.result
    assert [b.total - p.total for b, p in zip(bid.scores, plain.scores, strict=True)] == [-100, 7]


@pytest.mark.parametrize("seat", range(4))
def test_the_agreed_first_player_opens_and_the_deal_is_the_same(seat):
    table = Table([PERSON] * 4, house_rules=HouseRules(first_player=seat))
    assert (table.state.first_player, table.state.decision.seat) == (seat, seat)
    assert table.state.display == Table([PERSON] * 4).state.display


def test_a_position_starts_from_the_house_rules_unless_it_says_otherwise():
    rules = {"starting_points": [4, -2], "first_player": 1}
    state = Given({}, {"score": 0}, house_rules=rules).state
    assert ([tribe.score for tribe in state.tribes], state.first_player) == ([4, 0], 1)
    assert Given(house_rules=rules, round=2).state.first_player == 0


def test_the_log_and_the_view_carry_the_rules():
    table = random_game(1, until=lambda state: state.round == 2, house_rules=ALL)
    assert read(Game("game-1"), table.entries).state.house_rules == ALL
    view = view_of(table.game, table.state.decision.seat)
    assert view["house_rules"] == {
        "starvation_per_food": 3,
        "must_feed": True,
        "starting_points": [-3, 0],
        "first_player": 1,
    }
    assert state_of(view).house_rules == ALL
    assert view_of(Table().game)["house_rules"] == {}


@pytest.mark.parametrize(
    "given",
    [
        {"starvation_per_food": 0},
        {"starvation_per_food": 21},
        {"starvation_per_food": "3"},
        {"starvation_per_food": True},
        {"must_feed": 1},
        {"starting_points": [0] * 5},
        {"starting_points": [0, 101]},
        {"starting_points": [0, 0.5]},
        {"first_player": -1},
        {"first_player": 4},
        {"no_such_rule": 1},
    ],
    ids=str,
)
def test_a_value_out_of_range_is_refused(given):
    with pytest.raises(ValidationError):
        HouseRules(**given)


@pytest.mark.parametrize("given", [{"first_player": 2}, {"starting_points": (0, 0, 0)}], ids=str)
def test_a_rule_must_fit_the_seats(given):
    HouseRules(**given).check_seats(3)
    with pytest.raises(ValueError, match=next(iter(given))):
        Table(house_rules=HouseRules(**given))


def test_forms_are_told_of_each_rule_and_its_range():
    assert components()["house_rules"][:4] == [
        {"name": "starvation_per_food", "kind": "number", "min": 1, "max": 20},
        {"name": "must_feed", "kind": "flag", "min": None, "max": None},
        {"name": "starting_points", "kind": "number_per_seat", "min": -100, "max": 100},
        {"name": "first_player", "kind": "seat", "min": 0, "max": 3},
    ]


def test_the_audit_has_a_sentence_for_each_rule():
    assert SENTENCES.keys() == HouseRules.model_fields.keys()
