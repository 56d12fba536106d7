"""What a platform is sent: its games, its webhooks, and their events."""

from typing import Annotated, Literal

from pydantic import Field

from stoneage.rules.events import DecisionKind, EndReason, Score
from stoneage.rules.table_events import AbortReason
from stoneage.schemas.answers import Receipt
from stoneage.schemas.base import EXTENSIBLE, ChosenRules, Schema, Status, Time


class Ranked(Score):
    """A seat's final score, with the platform's id for its player."""

    ref: str | None


class SeatRef(Schema):
    seat: int
    ref: str | None


class NamedSeat(SeatRef):
    name: str | None


class ListedGame(Schema):
    id: str
    ref: str | None
    created_at: Time
    house_rules: ChosenRules
    seats: list[NamedSeat]
    status: Status
    reason: Annotated[EndReason | AbortReason | None, EXTENSIBLE]
    winners: list[int]
    ranking: list[Ranked]
    """The best first; empty unless the game is finished."""


class GamePage(Schema):
    """Some of a key's games."""

    games: list[ListedGame]
    next: str | None
    """The `cursor` of the next page; null on the last."""


class Reissued(Receipt):
    """The seat's new token."""

    seat: int
    token: str = Field(repr=False)
    open: bool
    """The seat is open, so the token is an invitation."""


class GameFacts(Schema):
    game: str
    ref: str | None
    seq: int
    """The commit that this tells of. Deliveries may overtake one another."""
    hash: str
    seats: list[SeatRef]


class TurnFacts(GameFacts):
    seat: int
    seat_ref: str | None
    decision: int
    kind: DecisionKind


class EndFacts(GameFacts):
    status: Literal["finished", "aborted"]
    reason: EndReason | AbortReason
    winners: list[int]
    ranking: list[Ranked]
    """The best first; empty for an aborted game."""


class StartedEvent(Schema):
    """No seat is open any more, and the pieces are dealt."""

    type: Literal["game.started"]
    timestamp: Time
    data: GameFacts


class TurnEvent(Schema):
    """A person is to move. Not sent when they made the move before, too."""

    type: Literal["game.turn"]
    timestamp: Time
    data: TurnFacts


class EndedEvent(Schema):
    """The game is finished or aborted."""

    type: Literal["game.ended"]
    timestamp: Time
    data: EndFacts


class SignatureHeaders(Schema):
    """The headers of a delivery, as Standard Webhooks specifies them."""

    id: str = Field(alias="webhook-id")
    """The same for every attempt at one event."""
    timestamp: str = Field(alias="webhook-timestamp")
    """When this attempt was made, in seconds since 1970."""
    signature: str = Field(alias="webhook-signature")
    """`v1,` and the HMAC-SHA256 that Standard Webhooks specifies."""


WebhookEvent = Annotated[StartedEvent | TurnEvent | EndedEvent, Field(discriminator="type")]
WEBHOOK_EVENTS = {"game.started": StartedEvent, "game.turn": TurnEvent, "game.ended": EndedEvent}


class Webhook(Schema):
    id: str
    url: str
    events: list[Annotated[Literal["game.started", "game.turn", "game.ended"], EXTENSIBLE]]
    created_at: Time
    undelivered: int
    failed: int
    """How many of the undelivered have been tried."""


class RegisteredWebhook(Webhook):
    """The webhook, and the secret that its deliveries are signed with."""

    secret: str = Field(repr=False)


class Webhooks(Schema):
    """The oldest first."""

    webhooks: list[Webhook]


class Failure(Schema):
    id: str
    """Its `webhook-id`."""
    payload: Annotated[WebhookEvent, EXTENSIBLE]
    attempts: int
    error: str
    failed_at: Time
    retry_at: Time | None
    """Null once it has been given up."""


class Failures(Schema):
    """The most recent first."""

    failures: list[Failure]


class Resent(Schema):
    """How many deliveries are being tried again."""

    resent: int
