import json
import subprocess
import sys

import pytest

from stoneage.bots.fitting import selfplay, solving
from stoneage.bots.strong.model import HORIZONS, Model, shipped, values_at


def test_the_shipped_weights_are_those_of_todays_terms():
    for players in (2, 3, 4):
        assert list(shipped(players).length) == solving.LENGTH_FEATURES
        assert list(shipped(players).value) == solving.VALUE_FEATURES
        assert {len(row) for row in shipped(players).value.values()} == {len(HORIZONS)}


def fit(folder, seed):
    out = folder / "weights.json"
    flags = ["--seed", seed, "--scale", "0.001", "--jobs", "1", "--out", out]
    subprocess.run([sys.executable, "-c", SHORT_FIT, *flags], check=True)
    return json.loads(out.read_text())["players"]


@pytest.mark.slow
def test_the_command_fits_a_weight_for_every_term(tmp_path):
    assert list(fit(tmp_path, "1")["3"]["value"]) == solving.VALUE_FEATURES


@pytest.mark.long
def test_the_same_seed_fits_the_same_weights(tmp_path):
    assert fit(tmp_path, "1") == fit(tmp_path, "1") != fit(tmp_path, "2")


SHORT_FIT = """
from stoneage.bots.fitting import __main__ as command
command.GENERATIONS = ((40_000, 1, 0.0), (1, 1, 1.0))
command.main()
"""


@pytest.mark.slow
def test_fitting_learns_what_every_player_knows():
    equations = solving.Equations()
    equations.add([selfplay.play(None, 2, 1, f"{game:064x}") for game in range(150)], 0)
    model = Model(solving.solve({2: equations})["2"])
    wood, _, _, gold = values_at(model, 5).piles
    assert gold[2] > wood[2] > 2
    assert (
        model.rounds_left(36, [7, 7]) > model.rounds_left(20, [4, 6]) > model.rounds_left(4, [1, 3])
    )
    assert model.value["people"][-1] > model.value["people"][0]
