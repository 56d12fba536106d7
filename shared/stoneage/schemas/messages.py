"""What travels on a WebSocket, and in the streams of Redis."""

from typing import Any, Literal

from pydantic import Field, Json

from stoneage.history.commit import Commit
from stoneage.rules.holder import Holder
from stoneage.schemas.answers import Problem
from stoneage.schemas.base import Schema
from stoneage.schemas.chat import Chat, Said
from stoneage.schemas.view import View


class Ping(Schema):
    """Asks for a `pong`."""

    type: Literal["ping"]


class Pong(Schema):
    """Answers a `ping`."""

    type: Literal["pong"]


class Update(Schema):
    """Sent at once and after every change. `commits` never skips a `seq`, and may be empty."""

    type: Literal["update"]
    seat: int | None = None
    """The token's seat, in the first update."""
    view: View
    commits: list[Commit]


class Change(Schema):
    """An operation of a JSON Patch (RFC 6902)."""

    op: Literal["add", "remove", "replace"]
    path: str
    """A JSON Pointer into the view. It never has the index `-`."""
    value: Any = None
    """Left out for `remove`."""


class Changes(Schema):
    """May come in place of any `Update` but the first, if the hello asked for `changes`."""

    type: Literal["update"]
    changes: list[Change]
    """Applied in order, they turn this socket's last view into the new one."""
    commits: list[Commit]


class Accepted(Schema):
    """The move is on disk."""

    type: Literal["accepted"]
    decision: int
    seq: int
    hash: str


class Refused(Schema):
    """The move changed nothing."""

    type: Literal["refused"]
    decision: int | None
    problem: Problem


class Retry(Schema):
    """The move's outcome is not known. Send it again."""

    type: Literal["retry"]
    decision: int | None


class Fatal(Schema):
    """The socket closes next, with the code 4000 plus the problem's status."""

    type: Literal["error"]
    problem: Problem


SOCKET_MESSAGES = (Update, Changes, Accepted, Refused, Retry, Fatal, Pong, Chat, Said)


class FeedEntry(Schema):
    """One commit of one game. As in any stream entry, each field is text."""

    game: str
    seq: str = Field(pattern=r"^[0-9]+$")
    hash: str
    service: Holder
    has_private: Literal["0", "1"]
    """Whether the log keeps something beside this commit that the feed does not show."""
    commit: Json[Commit]


class InboxEntry(Schema):
    """A commit, or a request. With neither, it asks the service to look at the game."""

    game: str
    seq: str | None = None
    hash: str | None = None
    commit: Json[Commit] | None = None
    request: str | None = None
    """JSON. For a rule service it is an `Answer`."""
    reply: str | None = None
    """Who waits for the outcome."""
