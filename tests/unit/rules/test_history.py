"""The stored format."""

import hashlib

import orjson
import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as st

from stoneage.history.commit import Private, canonical
from stoneage.history.formats import format_of_rules
from stoneage.history.game import BrokenLogError, Game, read
from stoneage.history.times import format_time, parse_time
from stoneage.rules.events import Clock
from stoneage.rules.versions import RULES_VERSION
from tests.support.games import random_game

SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=["too_slow"]
)

WHAT_A_COMMIT_HOLDS = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
    lambda parts: st.lists(parts) | st.dictionaries(st.text(st.characters(codec="ascii")), parts),
    max_leaves=10,
)


@SEEDED
@given(WHAT_A_COMMIT_HOLDS)
@pytest.mark.slow
def test_canonical_json_is_that_of_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_each_commit_is_hashed_without_its_hash_and_names_the_one_before():
    prev = None
    for seq, line in enumerate(random_game(1, 3, clock=Clock(seconds=9)).lines, 1):
        digest = line.pop("hash")
        assert digest == hashlib.sha256(rfc8785.dumps(line)).hexdigest()
        assert (line["format"], line["seq"], line["prev"]) == (
            format_of_rules(RULES_VERSION),
            seq,
            prev,
        )
        prev = digest


@SEEDED
@given(st.integers(0, 2**42))
def test_a_time_reads_back_to_the_millisecond(ms):
    assert parse_time(format_time(ms)) == ms


def test_a_log_with_a_gap_or_from_another_history_is_not_believed():
    ours, theirs = random_game(1).entries, random_game(2).entries
    for entries in (ours[:5] + ours[6:], ours[:5] + theirs[5:]):
        with pytest.raises(BrokenLogError, match="does not follow 5"):
            read(Game("game-1"), entries)


def test_printing_a_game_shows_no_secret():
    table = random_game(1, until=lambda state: state.round == 2)
    private = Private(**orjson.loads(table.entries[0].private))
    printed = f"{table.game!r} {private!r} {private}"
    assert private.seed not in printed
    assert "nonce-1" not in printed
