"""`strong` wins, and finds the move where a player would agree that there is only one."""

import hashlib
import random

import pytest

from stoneage.bots import arena, levels, tournament
from stoneage.bots.strong import stock
from stoneage.bots.strong.features import card_totals
from stoneage.bots.strong.model import shipped, sure_points, values_at
from stoneage.bots.strong.position_evaluator import PositionEvaluator
from stoneage.rules import engine, scoring
from stoneage.rules.chance import SeededChance
from stoneage.rules.goods import RESOURCES, Goods
from stoneage.rules.moves import Buy, Decline, Feed, Place, Starve, TakeResources, UseTools
from stoneage.rules.spots import CARD_SPOTS
from stoneage.rules.state import Roll, Stack
from stoneage.views.view import view_of
from tests.unit.bots.positions import games_at_decisions, position, tribe, view

LAST_TILE = (Stack("B01", 1), Stack("B17", 5))


def choice(*args, **fields):
    return levels.choose("strong", view(position(*args, **fields)))


# By the number of players: how many games, and the digest of their moves in release 0.1.0.
RELEASED = {2: (2, "5ed741cd2214a904"), 3: (1, "f2754cabe7187abb"), 4: (1, "7f6b1b782662f251")}


@pytest.mark.parametrize("players", [2, *[pytest.param(n, marks=pytest.mark.long) for n in (3, 4)]])
@pytest.mark.slow
def test_without_house_rules_it_plays_the_moves_of_the_first_release(players):
    (games, digest), moves = RELEASED[players], hashlib.sha256()
    for number in range(games):
        game, chance = arena.new_game(["strong"] * players, f"{number:064x}")
        while decision := game.state.decision:
            move = levels.choose("strong", view_of(game, decision.seat))
            moves.update(move.model_dump_json().encode())
            game = game._replace(state=engine.play(game.state, decision.seat, move, chance))
    assert moves.hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("rivals", "games", "wins"),
    [(1, 4, 4), pytest.param(2, 3, 2, marks=pytest.mark.long), (3, 4, 3)],
)
@pytest.mark.slow
def test_strong_beats_greedy_in_games_of_a_human_length(rivals, games, wins):
    outcomes = list(tournament.outcomes(["strong", *["greedy"] * rivals], games, "7e57", jobs=1))
    assert sum(outcome.bot_results[0].won for outcome in outcomes) >= wins
    assert all(7 <= outcome.rounds <= 18 for outcome in outcomes)
    assert not any(result.faults for outcome in outcomes for result in outcome.bot_results)


def test_it_ends_the_game_when_ahead_and_plays_on_when_behind():
    me, board = tribe(wood=2, brick=1, score=50), {"building_1": (1, 0)}
    ahead = choice("resolve", me, tribe(score=40), spots=board, stacks=LAST_TILE)
    behind = choice("resolve", me, tribe(score=90), spots=board, stacks=LAST_TILE)
    assert ahead == Buy(spot="building_1", pay={"wood": 2, "brick": 1})
    assert behind == Decline(spot="building_1")


def test_it_stands_on_the_last_tile_to_keep_a_leader_from_ending_the_game():
    me = tribe(people=9, agriculture=9, tools=(3, 3, 3))
    leader = tribe(wood=2, brick=1, score=70)
    assert choice("place", me, leader, stacks=LAST_TILE) == Place(spot="building_1", people=1)


def test_it_takes_the_card_that_completes_its_culture_set_or_a_rivals():
    collector = tribe(wood=4, cards=("C01", "C02", "C03", "C04", "C16", "C23", "C11"))
    board = {"display": ("C13", "C07", "C26", "C19"), "deck": 0}
    assert choice("place", collector, tribe(wood=4), **board).spot == "card_3"
    assert choice("place", tribe(score=50), collector, **board).spot == "card_3"


def test_it_pays_for_a_card_with_what_its_building_does_not_need():
    state = position(
        "resolve", tribe(wood=2, brick=1, gold=1), spots={"card_1": (1, 0), "building_1": (1, 0)}
    )._replace(display=("C28", "C13", "C15", "C19"))
    for _ in range(2):
        move = levels.choose("strong", view(state))
        state = engine.play(state, 0, move, SeededChance("07" * 32, ["", ""]))
    assert (state.tribes[0].cards, state.tribes[0].buildings) == (("C28",), ("B01",))


def test_it_spends_no_more_tools_than_a_roll_needs():
    me, roll = tribe(tools=(2, 2, 1)), Roll(0, (5, 6), "gold")
    assert choice("tools", me, roll=roll, spots={"quarry": (2, 0)}).tools[-1] == 1
    assert choice("tools", tribe(tools=(3, 2, 2)), roll=Roll(0, (2,), "gold")) == UseTools(
        tools=(2, 2)
    )


def test_it_cashes_the_choice_card_for_what_a_building_lacks():
    me = tribe(gold=1, choice_card=True)
    assert choice("resolve", me, spots={"building_2": (1, 0)}) == TakeResources(take={"stone": 2})


def test_it_feeds_with_wood_but_starves_rather_than_eat_gold():
    assert choice("feed", tribe(food=0, wood=3, gold=2), hunger=1) == Feed(pay={"wood": 1})
    assert choice("feed", tribe(food=0, gold=4), hunger=4) == Starve()
    assert choice("feed", tribe(food=0, gold=4), hunger=4, round=200) == Feed(pay={"gold": 4})


def test_with_no_round_to_go_a_tribes_worth_is_its_final_score():
    values = values_at(shipped(2), 0)
    for game in games_at_decisions():
        held = game.state.tribes[0]
        kept = stock.StockValues(values).kept[stock.pack(held.goods._asdict())]
        assert values.tribe(held, card_totals([]), 0) + kept == sure_points(held)


@pytest.mark.parametrize("deck", range(6))
@pytest.mark.parametrize("cards", range(5))
def test_it_foresees_the_end_of_the_cards_as_the_rules_have_it(deck, cards):
    state = position("place", deck=deck)
    after = state._replace(display=(*[None] * cards, *state.display[cards:]))
    foreseen = PositionEvaluator(shipped(2), state).ends(set(list(CARD_SPOTS)[:cards]))
    assert foreseen == (scoring.ending(after) is not None)


def test_a_packed_stock_covers_what_the_goods_cover():
    rng = random.Random(3)
    for _ in range(2000):
        held = {good: rng.choice([0, 1, 2, 5, 7, 30, 400]) for good in RESOURCES}
        cost = {good: rng.choice([0, 0, 1, 2, 7]) for good in RESOURCES}
        assert stock.covers(stock.pack(held), stock.pack(cost)) == Goods(**held).covers(cost)
