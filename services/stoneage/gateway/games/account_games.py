"""What a new game's record says of accounts: who sits where, and whether the game is rated."""

from stoneage.gateway.protocol.bodies import NewGame
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.store.people.sessions import Session


def fields_for(body: NewGame, session: Session | None) -> dict[str, str]:
    """Raises a Problem if this caller may not have such a game."""
    own = [seat for seat, wanted in numbered(body.seats) if wanted.me]
    if not (own or body.rated):
        return {}
    if session is None:
        raise Problem(ErrorCode.BAD_SESSION, "`me` and `rated` need a session as the bearer.")
    if len(own) > 1:
        raise Problem(ErrorCode.ALREADY_SEATED, "One account never holds two seats.")
    if any(body.seats[seat].bot for seat in own):
        raise Problem(ErrorCode.MALFORMED, f"seats.{own[0]}: a seat is `me` or a `bot`, not both")
    if body.rated and (cause := _against_rating(body)):
        raise Problem(ErrorCode.CANNOT_BE_RATED, f"A rated game {cause}.")
    fields = {"rated": "1"} if body.rated else {}
    for seat in own:
        fields |= {f"account:{seat}": session.account, f"name:{seat}": session.name}
    return fields


def fields_for_rematch(ended: Record, asker: SeatNumber, session: Session | None) -> dict[str, str]:
    """Each account's seat is reserved for it."""
    accounts = ended.accounts
    if session is not None:
        # The record lacks it if the seat was claimed after the game had been archived.
        accounts[asker] = session.account
    fields: dict[str, str] = {f"reserved:{seat}": by for seat, by in numbered(accounts) if by}
    return fields | ({"rated": "1"} if ended.rated else {})


def _against_rating(body: NewGame) -> str | None:
    if body.house_rules is not None:
        return "has no house rules"
    if body.seed is not None:
        return "has no chosen seed"
    if any(seat.bot for seat in body.seats):
        return "has no bot"
    if any(seat.name and not seat.me for seat in body.seats):
        return 'has no guest: each seat is `{"me": true}` or open'
    return None
