"""Which service holds a game: the only one that may take it further."""

from typing import Literal

from stoneage.rules.state import Stage, State

Holder = Literal["table", "placement", "resolution", "feeding", "scoring"]

_HOLDER_OF: dict[Stage, Holder] = {
    "opening": "placement",
    "placement": "placement",
    "resolution": "resolution",
    "feeding": "feeding",
    "closing": "scoring",
}


def holder(state: State) -> Holder | None:
    """None once the game is over. Points that are due are scored before play goes on."""
    if state.status == "playing":
        return "scoring" if state.claims else _HOLDER_OF[state.stage]
    return "table" if state.status == "waiting" else None
