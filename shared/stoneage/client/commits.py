"""Commits as the client reads them: a later server may have more to tell."""

from typing import Annotated, Literal

from stoneage.history import commit
from stoneage.rules.causes import TaggedCause
from stoneage.rules.engine import Holder
from stoneage.rules.events import TaggedEvent
from stoneage.schemas.base import EXTENSIBLE, Schema


class Commit(commit.Commit):
    format: Annotated[Literal[1], EXTENSIBLE]
    service: Annotated[Holder, EXTENSIBLE]
    cause: Annotated[TaggedCause | None, EXTENSIBLE]
    events: tuple[Annotated[TaggedEvent, EXTENSIBLE], ...]


class Commits(Schema):
    commits: list[Commit]
