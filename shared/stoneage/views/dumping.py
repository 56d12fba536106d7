"""A view as JSON. Most of it is as it was a move ago, and that is not serialised again."""

from functools import lru_cache
from typing import Any, NamedTuple

import orjson

from stoneage.history.game import Game
from stoneage.views import view


class Secret(NamedTuple):
    """A part of the spectators' JSON, and what one seat sees in its place."""

    seat: int
    hidden: bytes
    shown: bytes


def dumped(game: Game) -> tuple[bytes, list[Secret]]:
    """The spectators' view, and each seat's secrets in the order that they come in it."""
    state, facts = game.state, view.player_facts
    tribes = view.tribes_seen(state, None)
    players = [_player(*facts(state, seat, tribe)) for seat, tribe in enumerate(tribes)]
    unseen = _unseen(state.display, view.cards_seen(tribes))
    secrets = []
    for seat in view.seats_with_secrets(state):
        known = view.tribes_seen(state, seat)
        own = _player(*facts(state, seat, known[seat]))
        fewer = _unseen(state.display, view.cards_seen(known))
        secrets += [
            Secret(seat, players[seat], own),
            Secret(seat, b'"unseen":' + unseen, b'"unseen":' + fewer),
        ]
    listed = orjson.Fragment(b"[%b]" % b",".join(players))
    board = view.laid_out(state, listed, orjson.Fragment(unseen))
    return orjson.dumps(view.facts_of(game) | board), secrets


@lru_cache(maxsize=16_384)
def _player(*facts: Any) -> bytes:
    return _kept(view.player(*facts))


@lru_cache(maxsize=4_096)
def _unseen(display: view.Cards, held: view.Cards) -> bytes:
    return _kept(view.unseen(display, held))


def _kept(data: object) -> bytes:
    # orjson's buffer is several times the size of the text, so a cache keeps a copy.
    return bytes(memoryview(orjson.dumps(data)))
