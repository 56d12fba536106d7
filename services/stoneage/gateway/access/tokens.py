"""Seats' tokens and invitations. They are derived from the server's secret and never stored."""

import base64
import hmac
import re
from typing import Literal, NamedTuple

from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.record import Record

_TOKEN = re.compile(r"(seat|invite)([0-3])_(0|[1-9][0-9]{0,5})_[A-Za-z0-9_-]{32}")


class TokenClaims(NamedTuple):
    """What a token says. `reissues` is how often the seat's token had been replaced before."""

    kind: Literal["seat", "invite"]
    seat: int
    reissues: int = 0

    def is_current(self, record: Record) -> bool:
        """False once the seat has been given a newer token."""
        return record.reissues(self.seat) == self.reissues


def issue(secret: bytes, game: str, claims: TokenClaims) -> str:
    prefix = f"{claims.kind}{claims.seat}_{claims.reissues}"
    signature = hmac.digest(secret, f"token {game} {prefix}".encode(), "sha256")[:24]
    return f"{prefix}_{base64.urlsafe_b64encode(signature).decode()}"


def verify(secret: bytes, game: str, record: Record, token: str) -> TokenClaims:
    if found := _TOKEN.fullmatch(token):
        claims = TokenClaims(
            "seat" if found[1] == "seat" else "invite", int(found[2]), int(found[3])
        )
        if hmac.compare_digest(token, issue(secret, game, claims)) and claims.is_current(record):
            return claims
    raise Problem(ErrorCode.BAD_TOKEN)


def seat_of(claims: TokenClaims | None) -> int | None:
    """The seat whose secrets a token may see. An invitation sees none: the creator has it too."""
    return claims.seat if claims is not None and claims.kind == "seat" else None
