"""Every decision after placement: the order of the spots, tools, payments, dice and feeding."""

from stoneage.bots.strong.position_evaluator import PositionEvaluator
from stoneage.bots.strong.stock import Memo, pack
from stoneage.bots.strong.tribe_evaluator import (
    BIT,
    Plan,
    Supplies,
    TribeEvaluator,
    plan_of,
    with_agriculture,
    with_card,
    with_tool,
)
from stoneage.rules import dice, tools
from stoneage.rules import moves as mv
from stoneage.rules.buildings import BUILDINGS
from stoneage.rules.cards import CARDS
from stoneage.rules.goods import Amounts
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, VILLAGE, Spot
from stoneage.rules.state import State, Tribe

# A tie-break: among equally good purchases, those that may help to pay for the rest come first.
_HELPS_TO_PAY = 0.05


def choose(
    position: PositionEvaluator, state: State, seat: SeatNumber, moves: list[mv.Move]
) -> mv.Move:
    rolls = [move for move in moves if isinstance(move, mv.Resolve)]
    if rolls and rolls[0].spot in VILLAGE:
        return rolls[0]
    if rolls:
        # Roll for the dearest resource first, while no tool is used up. The only thing worth doing
        # before that is buying a card that gives another tool.
        moves = [rolls[-1], *[move for move in moves if _buys_a_tool(state, move)]]
        if len(moves) == 1:
            return rolls[-1]
    evaluation = position.evaluate(state, seat)
    if evaluation.skip_purchase and not rolls and state.roll is None:
        return mv.Decline(spot=evaluation.skip_purchase)
    plan = plan_of(state, seat)
    if evaluation.skip_purchase:
        plan = Plan(plan.claims - BIT[evaluation.skip_purchase], plan.gatherers)
        moves = [move for move in moves if getattr(move, "spot", None) != evaluation.skip_purchase]
    return max(moves, key=_MoveEvaluator(position, state, seat, evaluation.last_round, plan).worth)


def _buys_a_tool(state: State, move: mv.Move) -> bool:
    if not isinstance(move, mv.Buy) or move.spot not in CARD_SPOTS:
        return False
    return CARDS[state.display[CARD_SPOTS[move.spot]] or ""].effect in ("tool", "one_use_tool")


class _MoveEvaluator:
    """The tribe's worth after a move, and after the best use of the spots that it still holds."""

    def __init__(
        self, position: PositionEvaluator, state: State, seat: SeatNumber, last: bool, plan: Plan
    ) -> None:
        self._state, self._tribe, self._plan = state, state.tribes[seat], plan
        self._now = position.planner(seat, last).evaluator
        self._evaluators: Memo[Tribe, TribeEvaluator] = Memo(self._now.changed_to)
        self._evaluators[self._tribe] = self._now
        # Whoever has eaten, or is eating, owes no more food in this round.
        self._eaten = self._tribe.people - self._tribe.agriculture if state.hunger else 0

    def worth(self, move: mv.Move) -> float:
        tribe, roll = self._tribe, self._state.roll
        match move:
            case mv.Buy(spot=spot, pay=pay) if spot in BUILDING_SPOTS:
                tile = BUILDINGS[self._state.stacks[BUILDING_SPOTS[spot]].top or ""]
                built = tribe._replace(buildings=(*tribe.buildings, tile.id))
                return tile.points_for(pay) + self._after(built, pay=pay, done=spot)
            case mv.Buy(spot=spot, pay=pay):
                return self._after_card(spot, pay)
            case mv.Decline(spot=spot):
                # Declining loses ties, since a later purchase may yet bring what is missing.
                return self._after(tribe, done=spot) - _HELPS_TO_PAY
            case mv.UseTools() if roll and roll.good:
                amount = dice.yield_of(roll.good, sum(roll.dice + move.tools + move.one_use))
                kept = list(tribe.one_use_tools)
                for value in move.one_use:
                    kept.remove(value)
                used = tools.after_use(tribe.tools, move.tools)
                spent = tribe._replace(tools=used, one_use_tools=tuple(kept))
                thrift = 0.001 * (sum(move.tools + move.one_use) + len(move.tools))
                return self._after(spent, gain={roll.good: amount}) - thrift
            case mv.PickDie(face=dice.TOOL_FACE):
                return self._after(with_tool(tribe))
            case mv.PickDie(face=dice.AGRICULTURE_FACE):
                return self._after(with_agriculture(tribe))
            case mv.PickDie(face=face):
                return self._after(tribe, gain={dice.ITEM_RESOURCES[face]: 1})
            case mv.TakeResources(take=take):
                owed: Amounts = {"food": self._eaten - self._state.hunger}
                return self._after(tribe._replace(choice_card=False), gain={**take, **owed})
            case mv.Feed(pay=pay):
                return self._after(tribe, gain={"food": self._eaten}, pay=pay)
            case mv.Starve():
                penalty = self._state.house_rules.starvation_points(self._state.hunger)
                return self._after(tribe, gain={"food": self._eaten}) + penalty
        return self._after(tribe)

    def _after_card(self, spot: Spot, pay: Amounts) -> float:
        card = CARDS[self._state.display[CARD_SPOTS[spot]] or ""]
        gain = {card.good: card.amount} if card.good else {}
        helps = card.effect in ("item_dice", "resource_dice", "choice")
        bought = self._after(with_card(self._tribe, card), gain=gain, pay=pay, done=spot)
        return bought + self._now.chance_reward(card) + _HELPS_TO_PAY * helps

    def _after(
        self,
        tribe: Tribe,
        gain: Amounts | None = None,
        pay: Amounts | None = None,
        done: Spot | None = None,
    ) -> float:
        evaluator, gain = self._evaluators[tribe], gain or {}
        stock, food, bonus = evaluator.supplies
        supplies = Supplies(stock + pack(gain) - pack(pay or {}), food + gain.get("food", 0), bonus)
        claims = self._plan.claims - (BIT[done] if done else 0)
        return evaluator.worth_with(Plan(claims, self._plan.gatherers), supplies)
