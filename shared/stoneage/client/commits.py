"""Commits as the client reads them, with room for the events and causes of later releases."""

from typing import Annotated

from stoneage.history import commit
from stoneage.rules.causes import TaggedCause
from stoneage.rules.events import TaggedEvent
from stoneage.rules.holder import Holder
from stoneage.schemas.base import EXTENSIBLE, Schema


class Commit(commit.Commit):
    service: Annotated[Holder, EXTENSIBLE]
    cause: Annotated[TaggedCause | None, EXTENSIBLE]
    events: tuple[Annotated[TaggedEvent, EXTENSIBLE], ...]


class Commits(Schema):
    commits: list[Commit]
