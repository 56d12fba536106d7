"""The whole table: when the game will end, and a seat's chance of winning it."""

from math import exp, fsum, sqrt
from typing import NamedTuple

from stoneage.bots.strong.features import card_totals, unseen_cards
from stoneage.bots.strong.gathering import GatheringPlanner
from stoneage.bots.strong.model import Model, values_at
from stoneage.bots.strong.stock import Memo, StockValues, covers, gathering_outcomes, prices, unpack
from stoneage.bots.strong.tribe_evaluator import BIT, Plan, RoundContext, TribeEvaluator, plan_of
from stoneage.rules.cards import CARDS
from stoneage.rules.scoring import LAST_ROUND
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, Spot
from stoneage.rules.state import State

# What a round is expected to take from the display and from each stack, before anyone has placed.
_CARDS_A_ROUND = 3.2
_TILES_A_ROUND = 0.5
# Keeps a bot playing for points when the game is as good as won or lost.
_WORTH_OF_A_POINT = 0.0005


class Evaluation(NamedTuple):
    # Of winning, plus a little for each point of lead.
    chance: float
    last_round: bool
    # A spot where the seat should not buy, so that the game goes on.
    skip_purchase: Spot | None = None


class PositionEvaluator:
    """Evaluates the ways in which the round in `state` could go on."""

    def __init__(self, model: Model, state: State) -> None:
        self.model, self._state = model, state
        if state.stage == "placement":
            stacks = [max(1, stack.left - _TILES_A_ROUND) for stack in state.stacks]
            expected = model.rounds_left(state.deck + len(CARD_SPOTS) - _CARDS_A_ROUND, stacks)
        else:
            expected = self._rounds_after(set(state.spots))
        self.horizon = round(expected * 4) / 4
        self._contexts = Memo(self._context)
        self._planners = Memo(self._new_planner)

    def planner(self, seat: SeatNumber, last_round: bool) -> GatheringPlanner:
        return self._planners[seat, 0 if last_round else self.horizon]

    def ends(self, bought: set[Spot]) -> bool:
        """Whether the game ends with this round if the pieces at these spots are bought."""
        state = self._state
        stacks = zip(BUILDING_SPOTS, state.stacks, strict=False)
        if state.round >= LAST_ROUND or any(left <= (spot in bought) for spot, (_, left) in stacks):
            return True
        needed = 0
        for spot, card in zip(CARD_SPOTS, state.display, strict=True):
            if card is None or spot in bought:
                needed += 2 if card and CARDS[card].effect == "extra_card" else 1
        return state.deck < needed

    def evaluate(self, state: State, seat: SeatNumber) -> Evaluation:
        """A seat's prospects once everyone has placed as in `state`."""
        plans = [plan_of(state, each) for each in state.seat_numbers]
        bought = set(state.spots)
        if not self.ends(bought):
            return Evaluation(self._chance(seat, plans, self._rounds_after(bought)), False)
        ending = self._chance(seat, plans, 0)
        decisive = [spot for spot in BIT if spot in bought and not self.ends(bought - {spot})]
        if not decisive:
            return Evaluation(ending, True)
        certainty, alternatives = 1.0, []
        for spot in decisive:
            owner = next(each for each, people in numbered(state.spots[spot]) if people)
            paying = self._chance_of_paying(owner, plans[owner], spot)
            certainty *= paying
            without = list(plans)
            without[owner] = Plan(plans[owner].claims - BIT[spot], plans[owner].gatherers)
            going_on = self._chance(seat, without, self._rounds_after(bought - {spot}))
            alternatives.append((paying, going_on, spot, owner))
        otherwise = min(alternatives)[1]
        best = Evaluation(certainty * ending + (1 - certainty) * otherwise, certainty > 0.3)
        for _, going_on, spot, owner in alternatives:
            if owner == seat and going_on > best.chance + 1e-9:
                best = Evaluation(going_on, False, spot)
        return best

    def _chance(self, seat: SeatNumber, plans: list[Plan], horizon: float) -> float:
        worths = []
        for each, plan in numbered(plans):
            evaluator = self.planner(each, not horizon).evaluator
            longer = (horizon - self.horizon) * evaluator.growth if horizon else 0
            worths.append(evaluator.worth[plan] + longer)
        # A lead means less the more there is still to play.
        uncertainty = 4 + 5 * sqrt(self.horizon if horizon else 0)
        leads = [
            worth - worths[seat]
            for each, worth in enumerate(worths)
            if each != seat and not self._state.seats[each].resigned
        ]
        odds = fsum([exp(min(50, lead / uncertainty)) for lead in leads])
        return 1 / (1 + odds) - _WORTH_OF_A_POINT * fsum(leads) / max(1, len(leads))

    def _rounds_after(self, bought: set[Spot]) -> float:
        state = self._state
        shown = zip(CARD_SPOTS, state.display, strict=True)
        cards = state.deck + sum([bool(card) and spot not in bought for spot, card in shown])
        stacks = zip(BUILDING_SPOTS, state.stacks, strict=False)
        heights = [max(1, left - (spot in bought)) for spot, (_, left) in stacks]
        return self.model.rounds_left(cards, heights)

    def _new_planner(self, key: tuple[int, float]) -> GatheringPlanner:
        (seat, horizon), state = key, self._state
        turn = (seat - state.first_player - 1) % state.players
        return GatheringPlanner(TribeEvaluator(self._contexts[horizon], state.tribes[seat], turn))

    def _context(self, horizon: float) -> RoundContext:
        state, unseen = self._state, unseen_cards(self._state)
        return RoundContext(
            model=self.model,
            horizon=horizon,
            stock_values=StockValues(values_at(self.model, horizon)),
            display=state.display,
            tiles=tuple([stack.top for stack in state.stacks]),
            unseen=unseen,
            to_come=card_totals(unseen),
            can_draw=state.deck > 0,
            house_rules=state.house_rules,
        )

    def _chance_of_paying(self, seat: SeatNumber, plan: Plan, spot: Spot) -> float:
        evaluator = self.planner(seat, True).evaluator
        stock, _, bonus = evaluator.supplies
        found, chances = gathering_outcomes(plan.gatherers[1:], bonus)
        if spot in CARD_SPOTS:
            enough = [sum(unpack(stock + gathered)) > CARD_SPOTS[spot] for gathered in found]
        else:
            ways = prices(self._state.stacks[BUILDING_SPOTS[spot]].top or "")
            enough = [any(covers(stock + gathered, cost) for cost, _ in ways) for gathered in found]
        return fsum([chance for chance, can in zip(chances, enough, strict=True) if can])
