"""A whole game as stored, and as the JSON Lines that anyone may download."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from stoneage.history.commit import Entry
from stoneage.history.identities import disclosures
from stoneage.history.ids import GameId
from stoneage.history.record import Record


class StoredGame(NamedTuple):
    id: GameId
    record: Record
    entries: Sequence[Entry]


def export(game: StoredGame, *, refs: bool = False) -> bytes:
    """`refs` shows the platform's ids, which are for the game's API key alone."""
    lines = [entry.commit for entry in game.entries]
    if any(identities := disclosures(game.record, refs=refs)):
        lines.append(orjson.dumps({"identities": identities}))
    lines.append(orjson.dumps({"names": game.record.names}))
    if signature := game.record.signature:
        lines.append(orjson.dumps({"signature": orjson.Fragment(signature)}))
    return b"\n".join(lines) + b"\n"
