"""Names and tokens, as people and their programs deliver them."""

import re

import pytest
from pydantic import TypeAdapter, ValidationError

from stoneage.gateway.access import tokens
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.protocol.errors import Problem
from stoneage.gateway.protocol.player_names import Name
from stoneage.history.record import Record

NAME = TypeAdapter(Name)
SECRET, CLAIMS = b"s" * 32, TokenClaims("invite", 1)
BLANKS = "\u3164\u115f\u1160\uffa0\u2800\u034f\ufe0f\u0301\u17b4\u200b\u3000\U000e0041\U0001d159"


def documented(name):
    return re.search(NAME.json_schema()["pattern"], name) is not None


@pytest.mark.parametrize("name", [*BLANKS, BLANKS, " \u0301 ", "a\x85", "a\u2067"], ids=ascii)
def test_a_name_with_nothing_to_see_or_with_a_control_character_is_refused(name):
    with pytest.raises(ValidationError):
        NAME.validate_python(name)
    assert not documented(name)


@pytest.mark.parametrize(
    "name", ["한글", "e\u0301", "می\u200cنا", "ก้อง", "❤\ufe0f", "1\ufe0f\u20e3", "🇩🇪", "⠁⠙⠁", "?"]
)
def test_real_scripts_and_emoji_are_names(name):
    assert NAME.validate_python(name) == name
    assert documented(name)


@pytest.mark.parametrize("last", "-_")
def test_a_token_works_without_a_last_character_that_a_link_would_lose(last):
    game = next(g for g in map(str, range(999)) if tokens.issue(SECRET, g, CLAIMS)[-1] == last)
    whole, trimmed = (tokens.issue(SECRET, game, CLAIMS, format_) for format_ in (1, 2))
    assert trimmed[-1].isalnum()
    assert not tokens.end_well(SECRET, game, 2)
    for token in (whole, whole[:-1], trimmed):
        assert tokens.verify(SECRET, game, Record({}), token) == CLAIMS
    for token in (trimmed[:-1], trimmed + "a", "invite1_0_", whole.replace("invite", "seat")):
        with pytest.raises(Problem):
            tokens.verify(SECRET, game, Record({}), token)
