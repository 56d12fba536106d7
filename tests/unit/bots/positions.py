"""Positions to show to bots: out of real games, or made up."""

import random
from functools import cache

from stoneage.rules import engine
from stoneage.rules.goods import Goods
from stoneage.rules.state import Decision, Seat, Stack, State, Tribe
from stoneage.rules.tools import Tool
from stoneage.views.view import board_of
from tests.support.games import random_game


@cache
def games_at_decisions():
    """Games of 2 to 4 careless players, stopped at a few of each sort of decision."""
    sorts = {}
    for number in range(12):
        for step in random_game(number, players=2 + number % 3).steps:
            state = step.game.state
            if state.decision:
                types = frozenset(move.type for move in engine.legal_moves(state))
                sorts.setdefault((state.players, types, state.deck < 4), []).append(step.game)
    rng = random.Random(0)
    return [game for games in sorts.values() for game in rng.sample(games, min(4, len(games)))]


def tribe(tools=(), **fields):
    goods = {good: fields.pop(good) for good in Goods._fields if good in fields}
    return Tribe(goods=Goods(**{"food": 12, **goods}), tools=tuple(map(Tool, tools)), **fields)


def position(kind, me=None, rival=None, **fields):
    """Seat 0 to decide, in the middle of a game of two."""
    stage = {"place": "placement", "feed": "feeding"}.get(kind, "resolution")
    usual = State(
        status="playing",
        stage=stage,
        round=5,
        tribes=(me or tribe(), rival or tribe()),
        seats=(Seat(), Seat()),
        display=("C11", "C13", "C15", "C19"),
        deck=16,
        stacks=(Stack("B01", 5), Stack("B17", 5)),
        decision=Decision(50, 0, kind),
    )
    return usual._replace(**fields)


def view(state):
    return {"commitment": "ab" * 32, **board_of(state, state.decision.seat)}
