"""Feeding runs phase 3. Its rules are in `stoneage.rules.feeding`."""

from stoneage.gameplay.rule_service import ATTENDANCE, RuleService
from stoneage.rules import events, moves

SERVICE = RuleService(
    name="feeding",
    handed_by=(events.ResolutionEnded, events.PointsScored),
    moves=(moves.Feed, moves.Starve, moves.TakeResources),
    emits=(
        events.FoodHarvested,
        events.FoodRanShort,
        events.DecisionOpened,
        events.ResourcesTaken,
        events.TribeFed,
        events.TribeStarved,
        events.FeedingEnded,
        *ATTENDANCE,
    ),
)
create = SERVICE.create
