"""The answers about accounts and their sessions."""

from stoneage.schemas.base import Schema, Time


class Me(Schema):
    """The account of a session."""

    id: str
    name: str
    created_at: Time
    moderator: bool
    has_password: bool


class NewSession(Me):
    """A session that has just begun, and its account."""

    token: str | None = None
    """Left out if the session was asked for as a cookie."""
    recovery_code: str | None = None
    """Only of a new account, and after a recovery. It is never shown again."""


class EndedSessions(Schema):
    ended: int
