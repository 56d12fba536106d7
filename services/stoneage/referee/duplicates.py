"""Games that repeat an earlier one, in whole or in part."""

from typing import NamedTuple

from stoneage.referee.reading import GameFacts, Identity, Source
from stoneage.views.offers import Json

# Only the first of such games counts at all.
NOT_COUNTED = ("copy", "other_players", "other_history", "same_moves")
# These count, but their dice have been seen before.
OLD_DICE = "same_deal"


class _Seen(NamedTuple):
    source: Source
    id: str
    hash: str
    players: tuple[Identity | None, ...]


class Duplicates:
    def __init__(self) -> None:
        self.found: list[Json] = []
        self._first_with: dict[str | bytes, _Seen] = {}

    def add(self, game: GameFacts) -> str | None:
        """The closest way in which it repeats an earlier game, if any."""
        seen = _Seen(game.source, game.id, game.hash, tuple(seat.identity for seat in game.seats))
        kind, first = self._likeness(game, seen)
        for key in (game.id, game.play, game.deal, game.seed):
            if kind not in NOT_COUNTED or key == game.id:
                self._first_with.setdefault(key, seen)
        if kind is not None:
            counted = kind not in NOT_COUNTED
            self.found.append(
                {"kind": kind, **_shown(seen), "counted": counted, "of": _shown(first)}
            )
        return kind

    def _likeness(self, game: GameFacts, seen: _Seen) -> tuple[str | None, _Seen]:
        if first := self._first_with.get(game.id):
            if first.hash != seen.hash:
                return "other_history", first
            return "copy" if first.players == seen.players else "other_players", first
        # Tables that are dealt alike on purpose can end alike, as when each is aborted at once.
        if (first := self._first_with.get(game.play)) and first.players == seen.players:
            return "same_moves", first
        for kind, key in ((OLD_DICE, game.deal), ("same_seed", game.seed)):
            if first := self._first_with.get(key):
                return kind, first
        return None, seen


def _shown(seen: _Seen) -> Json:
    return {**seen.source._asdict(), "game": seen.id}
