"""What a handler makes of an entry: a commit or a refusal, and the reply to whoever asked."""

from stoneage.history.account_seats import SeatRefusal
from stoneage.history.game import Game
from stoneage.history.writing import Step
from stoneage.rules.refusals import Refusal
from stoneage.store.events.append import Outcome


def committed(step: Step) -> Outcome:
    return Outcome(step=step, reply=receipt(step.game))


def refused(refusal: Refusal | SeatRefusal) -> Outcome:
    return Outcome(reply={"refusal": refusal.name})


def receipt(game: Game) -> dict[str, object]:
    return {"seq": game.seq, "hash": game.hash}
