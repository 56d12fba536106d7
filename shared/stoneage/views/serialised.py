"""A game's views as JSON text. A move changes little, so most parts come ready from caches."""

from functools import lru_cache
from typing import Any

import orjson

from stoneage.history.game import Game
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.views import view

# The caches serve this many games that are played at once, and then hold about 30 MB.
GAMES_CACHED = 4096


def distinct_views(game: Game) -> tuple[bytes, dict[SeatNumber, bytes]]:
    """The spectators' view, and the view of each seat that sees more than they do."""
    state = game.state
    tribes = view.tribes_seen(state, None)
    players = [_player(*view.player_facts(state, seat, tribe)) for seat, tribe in numbered(tribes)]
    cards = view.cards_seen(tribes)
    public = view.facts_of(game) | view.laid_out(state, players, _unseen(state.display, cards))
    seats = {}
    for seat in view.seats_with_secrets(state):
        tribe, own = state.tribes[seat], list(players)
        own[seat] = _player(*view.player_facts(state, seat, tribe))
        unseen = _unseen(state.display, cards + tribe.face_down)
        seats[seat] = orjson.dumps(public | {"players": own, "unseen": unseen})
    return orjson.dumps(public), seats


@lru_cache(maxsize=GAMES_CACHED * 6)
def _player(*facts: Any) -> orjson.Fragment:
    return _fragment(view.player(*facts))


@lru_cache(maxsize=GAMES_CACHED * 2)
def _unseen(display: view.Cards, held: view.Cards) -> orjson.Fragment:
    return _fragment(view.unseen(display, held))


def _fragment(data: object) -> orjson.Fragment:
    # As text, since the bytes that orjson gives hold on to a buffer of 4 KB.
    return orjson.Fragment(orjson.dumps(data).decode())
