"""The answers about notices, push and invitations."""

from stoneage.schemas.base import Schema


class NoticeSettings(Schema):
    push: list[str]
    """The topics that the account's browsers are told of."""
    mail: list[str]
    """The topics that are mailed to `address`."""
    language: str
    """That of its mails."""
    address: str | None
    """The confirmed address."""
    pending_address: str | None
    """An address that takes its place once the link that was sent to it is followed."""


class PushKey(Schema):
    key: str
    """The `applicationServerKey` to subscribe with."""


class PushSubscribed(Schema):
    id: str


class Invitation(Schema):
    seat: int
    name: str | None
    """Null if the account has been erased."""


class Invitations(Schema):
    invitations: list[Invitation]
    may_invite: bool
    """Whether the caller could invite one more."""
