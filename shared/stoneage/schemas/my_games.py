"""An account's own games."""

from pydantic import Field

from stoneage.schemas.answers import LobbySeat
from stoneage.schemas.base import Schema, Status, Time


class MyGame(Schema):
    id: str
    status: Status
    seat: int
    my_turn: bool
    """The open decision is this account's to make."""
    waits_for_me: bool
    """It is this account's turn, or it has yet to take its seat or to return to it."""
    rated: bool
    players: list[LobbySeat]
    """Once a game has been archived, only accounts have a `name` here."""
    round: int | None = None
    """Null unless the game is being played."""
    deadline: Time | None = None
    ended_at: Time | None = None
    winners: list[int] = Field(default_factory=list)


class MyGames(Schema):
    """Those that wait for me, then the others that go on, then ended ones, the latest first."""

    games: list[MyGame]
    next: str | None = None
    """The `cursor` of the following page; null on the last."""


class Claimed(Schema):
    """The seat that is the account's."""

    seat: int
