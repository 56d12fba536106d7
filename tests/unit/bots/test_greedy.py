"""`greedy` is the yardstick: every figure about another bot depends on its staying as it is."""

import hashlib

import pytest

from stoneage.bots import arena, levels, tournament
from stoneage.rules import engine
from stoneage.views.view import view_of

FROZEN = {2: "9b839c8b7b55be59", 3: "b965b1cd81f7885a", 4: "b6fc1d725b28e0e1"}


@pytest.mark.parametrize("players", [2, *[pytest.param(n, marks=pytest.mark.slow) for n in (3, 4)]])
def test_greedy_is_frozen(players):
    moves = hashlib.sha256()
    for number in range(20):
        game, chance = arena.new_game(["greedy"] * players, f"{number:064x}")
        while decision := game.state.decision:
            move = levels.choose("greedy", view_of(game, decision.seat))
            moves.update(move.model_dump_json().encode())
            game = game._replace(state=engine.play(game.state, decision.seat, move, chance))
    assert moves.hexdigest()[:16] == FROZEN[players], "add a new level rather than change greedy"


@pytest.mark.slow
def test_greedy_beats_random_and_brings_games_to_an_end():
    outcomes = list(tournament.outcomes(["greedy", "random"], 100, "7e57", jobs=1))
    assert sum(outcome.bot_results[0].won for outcome in outcomes) >= 99
    assert max(outcome.rounds for outcome in outcomes) < 30
