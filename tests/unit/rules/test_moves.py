import pytest
from pydantic import ValidationError

from stoneage.rules.moves import parse_move


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"type": "feed", "pay": {"wood": 1, "food": 0}}, {"type": "feed", "pay": {"wood": 1}}),
        ({"type": "use_tools"}, {"type": "use_tools", "tools": [], "one_use": []}),
        ({"type": "use_tools", "tools": [1, 2]}, {"type": "use_tools", "tools": [2, 1]}),
    ],
)
def test_two_spellings_of_a_move_are_one_move(one, other):
    assert parse_move(one) == parse_move(other)


@pytest.mark.parametrize(
    "move",
    [
        None,
        [],
        {},
        {"type": "pass"},
        {"type": "starve", "seat": 0},
        {"type": "resolve", "spot": "moon"},
        {"type": "place", "spot": "hunt"},
        *({"type": "place", "spot": "hunt", "people": n} for n in (-1, "1", True, 1.5, 10**30)),
        {"type": "feed", "pay": {"wood": 2, "gold": -1}},
        {"type": "feed", "pay": {"iron": 1}},
        {"type": "use_tools", "tools": [1] * 100},
    ],
)
def test_anything_else_is_malformed(move):
    with pytest.raises(ValidationError):
        parse_move(move)
