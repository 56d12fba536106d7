"""What quick pairing answers."""

from typing import Literal

from stoneage.schemas.base import Schema


class Seek(Schema):
    id: str
    players: int
    pace: Literal["live", "slow"]
    status: Literal["waiting", "paired", "started"]
    """From `paired` it goes back to `waiting` if another player does not join in time."""
    game: str | None
    """The game to join. It is null while the seek waits."""
    join_within_seconds: int | None
    """While it is paired, how much longer the table waits for its players."""
    waited_seconds: int
    """Since the seek was made."""
    others_waiting: int
    """How many others wait for the same size and pace."""
    stalled: bool
    """Whether no pairing service is running. The seek is kept meanwhile."""


class Seeks(Schema):
    seeks: list[Seek]
