"""A notice: one thing that somebody should hear of."""

from typing import Literal, NamedTuple, NewType, get_args

from stoneage.history.ids import AccountId, GameId
from stoneage.rules.seats import SeatNumber

# Stands for one browser's push subscription.
BrowserId = NewType("BrowserId", str)

# What an account may choose to hear of.
Topic = Literal["turn", "time", "stand_in", "invitation", "began", "ended"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
Kind = Literal[Topic, "rematch", "round", "aborted", "confirm", "reset"]

_TOPIC_OF = {"rematch": "invitation", "round": "began", "aborted": "ended"}


class Notice(NamedTuple):
    """It names no player. Names are read when it is sent, since they may be erased meanwhile."""

    kind: Kind
    # The game or tournament. A newer notice of the same kind about it replaces one that waits.
    about: str
    # Tells apart the notices of one kind about one thing: a decision's id, or a round's number.
    # The same occurrence twice in a row is told once.
    occurrence: int = 0
    # The page that it opens, below the server's address. Empty for the game's own.
    page: str = ""
    # What to call a thing that is no game.
    title: str = ""
    # The recipient's seat.
    seat: SeatNumber | None = None
    # Who caused it. Somebody who has blocked them is not told.
    sender: AccountId | None = None
    # When the decision's time runs out.
    deadline_ms: int | None = None
    # Whether it asks for a move within minutes, and so is soon stale.
    live: bool = False

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.about}"

    @property
    def topic(self) -> str:
        return _TOPIC_OF.get(self.kind, self.kind)

    @property
    def game(self) -> GameId | None:
        return None if self.page else GameId(self.about)

    @property
    def path(self) -> str:
        return self.page or f"games/{self.about}"

    @property
    def asks_for_move(self) -> bool:
        return self.kind in ("turn", "time")
