"""One seat of one game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from stoneage.client.transport import ApiError, Transport
from stoneage.rules.moves import Move
from stoneage.schemas.answers import Left, LegalMoves, Receipt
from stoneage.schemas.orders import Orders
from stoneage.schemas.view import View

# Refusals that mean that the clock or standing orders moved for this seat first, or the game ended.
_TOO_LATE_CODES = ("already_answered", "decision_not_open", "resigned")


def _as_json(move: Move | Mapping[str, Any]) -> dict[str, Any]:
    return dict(move) if isinstance(move, Mapping) else move.model_dump(mode="json")


class Seat:
    """To resume in a later run, save `game`, `number` and `token`, and call `Client.seat`."""

    def __init__(self, transport: Transport, game: str, number: int, token: str) -> None:
        self.game = game
        self.number = number
        self.token = token
        self._transport = transport
        self._path = f"games/{game}"

    def view(self, after: int | None = None) -> View:
        """With `after`, waits up to 25 s for a view newer than that seq."""
        return self._transport.get(View, self._path, self.token, after=after)

    def moves(self, after: int | None = None) -> LegalMoves:
        return self._transport.get(LegalMoves, f"{self._path}/moves", self.token, after=after)

    def move(self, decision: int, move: Move | Mapping[str, Any]) -> Receipt:
        """Returns once the move is on the server's disk."""
        body = {"decision": decision, "move": _as_json(move)}
        return self._transport.post(Receipt, f"{self._path}/moves", self.token, body)

    def leave(self) -> Left:
        """Gives the seat up while the game waits for players. The token is then void."""
        return self._transport.post(Left, f"{self._path}/leave", self.token)

    def resign(self) -> Receipt:
        return self._transport.post(Receipt, f"{self._path}/resign", self.token)

    def orders(self) -> Orders:
        """The standing orders that are in force, with the placements that are still queued."""
        return self._transport.get(Orders, f"{self._path}/orders", self.token)

    def set_orders(
        self,
        *,
        gather: bool = False,
        feed: bool = False,
        dice: Sequence[int] = (),
        place: Sequence[Move | Mapping[str, Any]] = (),
    ) -> Orders:
        """Replaces all standing orders. With no arguments, it withdraws them."""
        body = {"gather": gather, "feed": feed, "dice": [*dice], "place": [*map(_as_json, place)]}
        while True:
            # With the version, a request that is sent again cannot queue a placement twice.
            versioned = {**body, "version": self.orders().version}
            try:
                return self._transport.put(Orders, f"{self._path}/orders", self.token, versioned)
            except ApiError as error:
                if error.code != "orders_changed":
                    raise

    def play(self, choose: Callable[[View, list[Move]], Move | Mapping[str, Any]]) -> View:
        """Answers each decision with `choose(view, legal_moves)`, and gives the last view."""
        view = self.view()
        while view.status in ("waiting", "playing"):
            seen, decision, me = view.seq, view.decision, view.players[self.number]
            if (me.stand_in or view.all_away) and not me.resigned:
                self._come_back()
            elif decision is not None and decision.seat == self.number:
                legal = self.moves()
                if legal.decision == decision.id and legal.moves:
                    self._try(decision.id, choose(view, legal.moves))
            view = self.view(after=seen)
        return view

    def _try(self, decision: int, move: Move | Mapping[str, Any]) -> None:
        try:
            self.move(decision, move)
        except ApiError as error:
            if error.code not in _TOO_LATE_CODES:
                raise

    def _come_back(self) -> None:
        try:
            self._transport.post(Receipt, f"{self._path}/return", self.token)
        except ApiError as error:
            if error.code not in ("game_over", "resigned"):
                raise
