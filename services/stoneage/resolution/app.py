"""Resolution runs phase 2. Its rules are in `stoneage.rules.resolution`."""

from stoneage.gameplay.rule_service import ATTENDANCE, RuleService
from stoneage.rules import events, moves

SERVICE = RuleService(
    name="resolution",
    handed_by=(events.PlacementEnded, events.PointsScored),
    moves=(
        moves.Resolve,
        moves.UseTools,
        moves.Buy,
        moves.Decline,
        moves.PickDie,
        moves.TakeResources,
    ),
    emits=(
        events.DecisionOpened,
        events.SpotResolved,
        events.DiceRolled,
        events.ToolsUsed,
        events.GoodsGathered,
        events.GoodsGained,
        events.ToolGained,
        events.AgricultureGained,
        events.PersonBorn,
        events.CardBought,
        events.BuildingBought,
        events.BuildingRevealed,
        events.PurchaseDeclined,
        events.OneUseToolGained,
        events.ChoiceGained,
        events.ResourcesTaken,
        events.CardDrawn,
        events.DiePicked,
        events.ResolutionEnded,
        *ATTENDANCE,
    ),
)
create = SERVICE.create
