"""Who sends a move. Redis checks it, so that every gateway goes by the same tokens and counts."""

from typing import NamedTuple

from stoneage.rules.seats import SeatNumber


class Sender(NamedTuple):
    """A seat may try `most_tries` moves for each commit in each `window`, a numbered time span."""

    seat: SeatNumber
    # How often the seat's token had been replaced when the sender's was issued.
    reissues: int
    window: int
    most_tries: int
