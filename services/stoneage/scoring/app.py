"""Scoring awards every point, and ends rounds and games. Its rules: `stoneage.rules.scoring`."""

from stoneage.gameplay.rule_service import RuleService
from stoneage.rules import events

SERVICE = RuleService(
    name="scoring",
    handed_by=(
        events.BuildingBought,
        events.CardBought,  # Only one that is worth points.
        events.TribeStarved,
        events.FeedingEnded,
        events.PlayerResigned,  # Only when a single seat is left.
    ),
    moves=(),
    emits=(
        events.PointsScored,
        events.RoundEnded,
        events.CardsRevealed,
        events.GameEnded,
        events.SeedRevealed,
    ),
)
create = SERVICE.create
