"""Placement opens each round and runs phase 1. Its rules are in `stoneage.rules.placement`."""

from stoneage.gameplay.rule_service import ATTENDANCE, RuleService
from stoneage.rules import events, moves

SERVICE = RuleService(
    name="placement",
    handed_by=(events.GameStarted, events.RoundEnded),
    moves=(moves.Place,),
    emits=(
        events.RoundStarted,
        events.DisplayFilled,
        events.DecisionOpened,
        events.PeoplePlaced,
        events.PlacementEnded,
        *ATTENDANCE,
    ),
)
create = SERVICE.create
