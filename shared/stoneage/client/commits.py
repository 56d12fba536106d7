"""Commits as the client reads them: a later server may have more to tell."""

from typing import Annotated, Literal

from stoneage.history import commit
from stoneage.rules.causes import TaggedCause
from stoneage.rules.engine import Holder
from stoneage.rules.events import TaggedEvent
from stoneage.schemas.base import GROWING, Shape


class Commit(commit.Commit):
    format: Annotated[Literal[1], GROWING]
    service: Annotated[Holder, GROWING]
    cause: Annotated[TaggedCause | None, GROWING]
    events: tuple[Annotated[TaggedEvent, GROWING], ...]


class Commits(Shape):
    commits: list[Commit]
