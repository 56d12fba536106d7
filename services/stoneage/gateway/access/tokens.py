"""Seats' tokens and invitations. They are derived from the server's secret and never stored.

They travel in links. Chat programs leave a last `-` or `_` out of a link, and Markdown swallows
underscores, so a token is accepted without those characters.
"""

import base64
import hmac
import re
from typing import Literal, NamedTuple

from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.ids import GameId
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber, seat_numbers

Kind = Literal["seat", "invite"]

_KINDS: tuple[Kind, ...] = ("seat", "invite")
_TOKEN = re.compile(r"(seat|invite)([0-3])[A-Za-z0-9_-]{1,48}")
_WHOLE_SEAT_TOKEN = re.compile(r"seat([0-3])_([0-9]{1,9})_[A-Za-z0-9_-]{1,32}")


class TokenClaims(NamedTuple):
    """What a token says. `reissues` is how often such a token had been replaced before."""

    kind: Kind
    seat: SeatNumber
    reissues: int = 0

    @classmethod
    def current(cls, kind: Kind, seat: SeatNumber, record: Record) -> "TokenClaims":
        count = record.reissues(seat) if kind == "seat" else record.invitation_reissues(seat)
        return cls(kind, seat, count)

    def is_current(self, record: Record) -> bool:
        """False once the token has been replaced, or its player has left or is banned."""
        return self == self.current(self.kind, self.seat, record) and not self.is_barred(record)

    def is_barred(self, record: Record) -> bool:
        return self.kind == "seat" and record.barred(self.seat)


def issue(secret: bytes, game: GameId, claims: TokenClaims, format_: int = 1) -> str:
    """Release 0.1.0 accepts only a whole token, so it is trimmed only in a later format."""
    prefix = f"{claims.kind}{claims.seat}_{claims.reissues}"
    signature = hmac.digest(secret, f"token {game} {prefix}".encode(), "sha256")[:24]
    token = f"{prefix}_{base64.urlsafe_b64encode(signature).decode()}"
    return token.rstrip("-_") if format_ > 1 else token


def end_well(secret: bytes, game: GameId, seats: int) -> bool:
    """Whether the first tokens of a game with this id all end in a letter or digit, untrimmed."""
    first = [TokenClaims(kind, seat) for kind in _KINDS for seat in seat_numbers(seats)]
    return all(issue(secret, game, claims)[-1].isalnum() for claims in first)


def verify(
    secret: bytes, game: GameId, record: Record, token: str, *, or_previous: bool = False
) -> TokenClaims:
    """`or_previous` also accepts the token that the current one replaced."""
    if found := _TOKEN.fullmatch(token):
        claims = TokenClaims.current(
            "seat" if found[1] == "seat" else "invite", SeatNumber(int(found[2])), record
        )
        accepted = [claims]
        if or_previous and claims.reissues:
            accepted.append(claims._replace(reissues=claims.reissues - 1))
        for each in accepted:
            if hmac.compare_digest(_essence(token), _essence(issue(secret, game, each))):
                if each.is_barred(record):
                    raise Problem(ErrorCode.BAD_TOKEN, "A moderator has banned this seat's player.")
                return each
    raise Problem(ErrorCode.BAD_TOKEN)


def once_issued_to_seat(secret: bytes, game: GameId, token: str) -> TokenClaims | None:
    """What a seat's token says, with no record to show whether it has been replaced since.

    None also for a good token that has lost its first underscores, which only `verify` can read.
    """
    if (found := _WHOLE_SEAT_TOKEN.fullmatch(token)) is None:
        return None
    claims = TokenClaims("seat", SeatNumber(int(found[1])), int(found[2]))
    signed = hmac.compare_digest(_essence(token), _essence(issue(secret, game, claims)))
    return claims if signed else None


def seat_of(claims: TokenClaims | None) -> SeatNumber | None:
    """The seat whose secrets a token may see. An invitation sees none: the creator has it too."""
    return claims.seat if claims is not None and claims.kind == "seat" else None


def player(claims: TokenClaims | None, *, signed_in: bool) -> TokenClaims:
    """Raises unless these are a seat's. A session with no seat is still good, so it gets 403."""
    if claims is None or claims.kind != "seat":
        raise Problem(ErrorCode.NOT_SEATED if signed_in else ErrorCode.BAD_TOKEN)
    return claims


def _essence(token: str) -> str:
    return token.replace("_", "").rstrip("-")
