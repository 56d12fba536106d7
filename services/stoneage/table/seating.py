"""What people and platforms ask of the table: a new game, a seat, or a change to either."""

import secrets

from stoneage.gameplay.outcomes import committed, receipt, refused
from stoneage.history import writing
from stoneage.history.formats import newest_rules
from stoneage.history.game import Game
from stoneage.rules import causes
from stoneage.rules.chance import nonce_hash
from stoneage.rules.refusals import Refusal
from stoneage.rules.state import Seat
from stoneage.store.events.append import Outcome
from stoneage.store.queues import requests

# Asking for what is already so is answered as a success, so that a request may be repeated.
_ALREADY_SO: dict[type, Refusal] = {
    causes.Resign: Refusal.RESIGNED,
    causes.Return: Refusal.NOT_AWAY,
    causes.Pause: Refusal.CLOCK_PAUSED,
    causes.Resume: Refusal.CLOCK_RUNNING,
}


def create(game: Game, request: requests.Create, now_ms: int, max_format: int) -> Outcome:
    """The game gets the newest rules that every copy knows. A repeat gets the same reply."""
    outcome = Outcome()
    if game.seq == 0:
        step = writing.create(
            game.id,
            request.seats,
            request.seed or secrets.token_hex(32),
            now_ms,
            seed_chosen=request.seed is not None,
            clock=request.clock,
            public=request.public,
            house_rules=request.house_rules,
            rules=newest_rules(max_format),
        )
        record = {**request.record, "players": str(len(request.seats))}
        if request.clock is not None:
            record["clock"] = "1"
        if step.game.format > 1:
            record["format"] = str(step.game.format)
        game, outcome = step.game, committed(step)._replace(changes=record)
    commitment = game.created and game.created.commitment
    return outcome._replace(reply={**receipt(game), "commitment": commitment})


def join(game: Game, request: requests.Join, now_ms: int) -> Outcome:
    seats, invited = game.state.seats, request.seat is not None
    if not invited and not (game.created and game.created.public):
        return refused(Refusal.NO_SUCH_SEAT)
    if request.seat is None:
        mine = list(game.state.seat_numbers)
    else:
        mine = [request.seat] if seats[request.seat].reissues == request.reissues else []
    # The same nonce marks a repeated join. Once the game is over its nonces are public, so then
    # only an invitation does.
    if invited or (len(request.nonce) >= requests.MIN_PROVING_NONCE and not game.state.over):
        for seat in mine:
            again = seats[seat].nonce_hash == nonce_hash(request.nonce)
            if again and seats[seat].reissues == request.reissues:
                reply = {"seat": seat, "reissues": _token_reissues(seats[seat]), "again": True}
                return Outcome(reply={**receipt(game), **reply})
    free = next((seat for seat in mine if seats[seat].open), None)
    if free is None:
        return refused(Refusal.INVITATION_SPENT)
    step = writing.join(game, free, request.nonce, now_ms)
    if isinstance(step, Refusal):
        return refused(step)
    return committed(step)._replace(
        reply={**receipt(step.game), "seat": free, "reissues": _token_reissues(seats[free])},
        changes={f"name:{free}": request.name},
    )


def act(game: Game, action: causes.Cause, now_ms: int) -> Outcome:
    if isinstance(action, causes.Answer | causes.Join):
        raise ValueError("a move or a join is not an action of the table")
    step = writing.act(game, action, now_ms)
    if isinstance(step, Refusal):
        return Outcome(reply=receipt(game)) if _already_so(game, action, step) else refused(step)
    outcome = committed(step)
    if not isinstance(action, causes.Reissue | causes.Leave):
        return outcome
    seat = action.seat
    changes = {f"reissues:{seat}": str(_token_reissues(step.game.state.seats[seat]))}
    if isinstance(action, causes.Leave):
        changes[f"departures:{seat}"] = str(action.count)
        changes |= {f"name:{seat}": "", f"asked:{seat}": ""}
    return outcome._replace(changes=changes)


def _token_reissues(seat: Seat) -> int:
    """The count that a valid token of this seat carries. Leaving ends a token as reissuing does."""
    return seat.reissues + seat.departures


def _already_so(game: Game, action: causes.Action, refusal: Refusal) -> bool:
    if isinstance(action, causes.Leave):
        seat = game.state.seats[action.seat]
        return seat.open and seat.departures == action.count
    if refusal is Refusal.GAME_OVER and isinstance(action, causes.Abort):
        return game.state.status == "aborted"
    if refusal is Refusal.GAME_OVER and isinstance(action, causes.Resign):
        return game.state.seats[action.seat].resigned
    return refusal is _ALREADY_SO.get(type(action))
