"""Games in memory whose players sign their moves and orders."""

from stoneage.client.device import SeatKey
from stoneage.history import writing
from stoneage.history.signed_texts import as_given
from stoneage.rules import engine
from stoneage.rules.causes import Answer
from stoneage.rules.engine import PHASES
from stoneage.rules.moves import parse_move
from stoneage.rules.obeying import move_of
from stoneage.rules.orders import PlaceOrder
from stoneage.rules.signatures import PlayerSignature
from tests.support.games import Table

PHONE, LAPTOP, HOSTS_OWN = b"phone", b"laptop", b"host"


def place(spot, people=1):
    return {"type": "place", "spot": spot, "people": people}


def queued(spot, people=1):
    return PlaceOrder(move=parse_move(place(spot, people)))


class SigningTable(Table):
    """Its people sign with their phones, unless a move names another `device` or None."""

    def key(self, seat, device=PHONE):
        return SeatKey(device, self.game.id, seat)

    def signed(self, move=None, device=PHONE, seen=None):
        """An answer to the open decision, which is not played."""
        decision, seen = self.state.decision, seen or self.game
        move = parse_move(move) if move else engine.legal_moves(self.state)[0]
        made = self.key(decision.seat, device).sign_move(seen.seq, seen.hash, decision.id, move)
        return Answer(
            by="player", seat=decision.seat, decision=decision.id, move=move, signature=made
        )

    def move(self, move=None, by=None, device=PHONE):
        if by or device is None or self.state.bot_to_move:
            return super().move(move, by)
        return self.answer(self.signed(move, device))

    def answer(self, cause):
        return self._append(writing.answer(self.game, cause, self.now_ms, PHASES))

    def give(self, seat, *orders):
        """Each order with its signature."""
        made = self.key(seat).sign_orders(self.game.seq, self.game.hash, orders)
        return [
            (order, PlayerSignature(key=made["key"], seen=made["seen"], value=value))
            for order, value in zip(as_given(made["batch"], orders), made["values"], strict=True)
        ]

    def obey(self, given, move=None):
        (order, signature), decision = given, self.state.decision
        move = parse_move(move) if move else move_of(order.item, self.state, decision)
        asked = {"seat": decision.seat, "decision": decision.id}
        return self.answer(
            Answer(by="orders", **asked, move=move, order=order, signature=signature)
        )
