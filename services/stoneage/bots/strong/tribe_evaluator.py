"""What one tribe can expect to be worth after this round, wherever its people stand."""

from functools import cached_property
from math import fsum
from operator import mul
from typing import NamedTuple

from stoneage.bots.strong import features
from stoneage.bots.strong.model import Model, values_at
from stoneage.bots.strong.stock import (
    ANY_NUMBER,
    MAX_PILE_COUNTED,
    UNITS,
    Memo,
    Spending,
    StockValues,
    gathering_outcomes,
    pack,
    yields,
)
from stoneage.rules import choice, tools
from stoneage.rules.cards import CARDS, Card
from stoneage.rules.dice import AGRICULTURE_FACE, ITEM_RESOURCES, TOOL_FACE
from stoneage.rules.goods import RESOURCES, Good, mixes
from stoneage.rules.house_rules import HouseRules
from stoneage.rules.purchases import RESOURCE_DICE
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, GATHERED_AT, VILLAGE, Spot
from stoneage.rules.state import MAX_AGRICULTURE, MAX_PEOPLE, State, Tribe
from stoneage.views.odds import expected_yield

# A *claim* is a spot that only one tribe can hold. A set of claims is a mask of these bits.
BIT: dict[Spot, int] = {
    spot: 1 << index for index, spot in enumerate([*VILLAGE, *CARD_SPOTS, *BUILDING_SPOTS])
}
VILLAGE_BITS = sum(BIT[spot] for spot in VILLAGE)
CARD_BITS = sum(BIT[spot] for spot in CARD_SPOTS)

# The meal is worked out as if every claimed card's food arrives. To correct for that, each unit is
# charged this many points, which are given back if the card is in fact bought.
_CARD_FOOD_POINTS = 2.5
# Tools are all counted on one roll. Each further roll is another chance to use them without
# waste, which is worth this many points for each pip that they add.
_EXTRA_ROLL_POINTS = 0.15

_TAKES = [pack(take) for take in mixes(choice.SUPPLY, choice.CHOICE_RESOURCES)]

# How many people are at the hunt, the forest, the clay pit, the quarry and the river.
Gatherers = tuple[int, ...]


class Plan(NamedTuple):
    """Where a tribe's people stand: a mask of claims, and the numbers that gather."""

    claims: int
    gatherers: Gatherers


class Supplies(NamedTuple):
    """A tribe's packed resources, its food, and the pips that its tools can add to rolls."""

    stock: int
    food: int
    bonus: int


class RoundContext(NamedTuple):
    """What is the same for every tribe. `horizon` is the number of rounds after this one."""

    model: Model
    horizon: float
    stock_values: StockValues
    display: tuple[str | None, ...]
    tiles: tuple[str | None, ...]
    unseen: tuple[str, ...]
    to_come: features.CardTotals
    can_draw: bool
    house_rules: HouseRules


def plan_of(state: State, seat: SeatNumber) -> Plan:
    claims = sum([BIT.get(spot, 0) for spot, standing in state.spots.items() if standing[seat]])
    return Plan(claims, tuple([state.people_at(spot, seat) for spot in GATHERED_AT]))


class TribeEvaluator:
    """Scores one tribe's plans: `worth[plan]`. `turn` is its place in the next round's order."""

    def __init__(self, context: RoundContext, tribe: Tribe, turn: int) -> None:
        self.context, self.tribe, self._turn = context, tribe, turn
        self.values, self.stock_values = context.stock_values.values, context.stock_values
        # One-use tools have a worth of their own until the last round, when they must be spent.
        bonus = sum(tools.ready(tribe.tools)) if context.horizon else tribe.tool_bonus
        stock = pack({good: tribe.goods.of(good) for good in RESOURCES})
        self.supplies = Supplies(stock, tribe.goods.food, bonus)
        self._uncounted = sum([max(0, pile - MAX_PILE_COUNTED) for pile in tribe.goods[1:]])
        self.base_worth = self.without_goods(tribe)
        self.worth: Memo[Plan, float] = Memo(lambda plan: self.worth_with(plan, self.supplies))
        self.village = Memo(self._village)
        self.card_food = Memo(self._card_food)
        self.meal = Memo(self._meal)
        self._cards = Memo(self._cards_gain)
        self._spending = Memo(self._best_spending)
        self._with_choice = (
            Memo(self._best_spending_with_choice) if tribe.choice_card else self._spending
        )

    def changed_to(self, tribe: Tribe) -> "TribeEvaluator":
        return TribeEvaluator(self.context, tribe, self._turn)

    def without_goods(self, tribe: Tribe) -> float:
        return self.values.tribe(tribe, self.context.to_come, self._turn) + self._uncounted

    def worth_with(self, plan: Plan, supplies: Supplies) -> float:
        """The expected worth after rolling, buying whatever is then best, and feeding."""
        claims, gatherers = plan
        grown, deficit, new_tool = self.village[claims & VILLAGE_BITS]
        promised = self.card_food[claims & CARD_BITS]
        stock, food, bonus = supplies.stock, supplies.food + promised, supplies.bonus + new_tool
        hunters, at_resources, for_sale = gatherers[0], gatherers[1:], claims & ~VILLAGE_BITS
        rolls = len(gatherers) - gatherers.count(0)
        splits = [(0, bonus)]
        if hunters and (rolls == 1 or bonus > 1):
            splits = [(bonus, 0)] if rolls == 1 else [(0, bonus), (bonus, 0)]
        outcomes = []
        for for_food, for_resources in splits:
            outcome, risk, short = self.meal[food, deficit, hunters, for_food]
            found, chances = gathering_outcomes(at_resources, for_resources)
            for share, missing in ((1 - risk, 0), (risk, short)):
                if share:
                    spending = self._with_choice[for_sale, missing]
                    outcome += share * fsum(map(mul, chances, [spending[stock + n] for n in found]))
            outcomes.append(outcome)
        spread = _EXTRA_ROLL_POINTS * min(bonus, 4) * max(0, rolls - 1)
        return grown + max(outcomes) + spread - _CARD_FOOD_POINTS * promised

    @cached_property
    def building_gain(self) -> float:
        """What one more building is worth beyond its points."""
        return self._gain(self.tribe._replace(buildings=(*self.tribe.buildings, "")))

    @cached_property
    def growth(self) -> float:
        """What the tribe gains if the game lasts one round longer."""
        model, shorter = self.context.model, max(1, self.context.horizon - 1)
        worths = [
            values_at(model, horizon).tribe(
                self.tribe, self.context.to_come, len(self.context.tiles)
            )
            for horizon in (shorter, shorter + 2)
        ]
        return (worths[1] - worths[0]) / 2

    def _gain(self, tribe: Tribe) -> float:
        return self.without_goods(tribe) - self.base_worth

    def _village(self, claims: int) -> tuple[float, int, int]:
        """The grown tribe's worth, its deficit of food, and what it adds to its tools."""
        tribe = self.tribe
        if claims & BIT["toolmaker"]:
            tribe = with_tool(tribe)
        if claims & BIT["field"]:
            tribe = with_agriculture(tribe)
        if claims & BIT["hut"]:
            tribe = tribe._replace(people=min(MAX_PEOPLE, tribe.people + 1))
        worth = self.without_goods(tribe) if claims else self.base_worth
        return worth, tribe.people - tribe.agriculture, tribe.tool_bonus - self.tribe.tool_bonus

    def _meal(self, key: tuple[int, int, int, int]) -> tuple[float, float, int]:
        """The worth of the food left over, the risk of running short, and by how much."""
        food, deficit, hunters, bonus = key
        worth = risk = missing = 0.0
        rolled = yields("food", hunters, bonus)
        for amount, chance in rolled:
            left = food + amount - deficit
            worth += chance * self.values.food(min(max(0, left), 40), deficit)
            if left < 0:
                risk, missing = risk + chance, missing - chance * left
        return worth, 1.0 if risk > 0.999 else risk, round(missing / risk) if risk else 0

    def _shown(self, claims: int) -> list[Card]:
        shown = [self.context.display[i] for spot, i in CARD_SPOTS.items() if claims & BIT[spot]]
        return [CARDS[card] for card in shown if card]

    def _card_food(self, claims: int) -> int:
        return sum([food_from(card) for card in self._shown(claims)])

    def _best_spending(self, key: tuple[int, int]) -> Memo[int, float]:
        """What each stock is worth to a tribe that claims `for_sale` and lacks `short` food."""
        for_sale, short = key
        for spot, stack in BUILDING_SPOTS.items():
            if for_sale & BIT[spot]:
                rest = self._spending[for_sale - BIT[spot], short]
                tile = self.context.tiles[stack] or ""
                return self.stock_values.with_building(tile, self.building_gain, rest)
        choices = [(0, 0)]
        for spot, index in CARD_SPOTS.items():
            if for_sale & BIT[spot]:
                choices += [(cost + index + 1, bought | BIT[spot]) for cost, bought in choices]
        gains = [(cost, self._cards[bought]) for cost, bought in choices]
        options = [Spending(cost + short, gain) for cost, gain in gains]
        if short:
            rules = self.context.house_rules
            penalty = rules.starvation_points(short)
            # Where a tribe that can pay has to, it starves only with too few resources left.
            most_left = ANY_NUMBER if rules.may_starve(short, short) else short - 1
            options += [Spending(cost, gain + penalty, most_left) for cost, gain in gains]
        return self.stock_values.with_spending(options)

    def _best_spending_with_choice(self, key: tuple[int, int]) -> Memo[int, float]:
        spending, cashed = self._spending[key], self._cashed
        return Memo(
            lambda stock: max(spending[stock], cashed + max([spending[stock + n] for n in _TAKES]))
        )

    @cached_property
    def _cashed(self) -> float:
        return self._gain(self.tribe._replace(choice_card=False))

    def _cards_gain(self, claims: int) -> float:
        """Cards are judged together, since two of one symbol are not twice as good as one."""
        if not claims:
            return 0.0
        tribe, rewards = self.tribe, 0.0
        for card in self._shown(claims):
            tribe = with_card(tribe, card)
            rewards += _CARD_FOOD_POINTS * food_from(card) + self.chance_reward(card)
            if card.good and card.good != "food" and card.effect == "goods":
                rewards += self._resources(card.good, card.amount)
        return self._gain(tribe) + rewards

    def chance_reward(self, card: Card) -> float:
        """The expected worth of a card's immediate reward, where dice or a draw decide it."""
        if card.effect == "item_dice":
            return self._item_dice
        if card.effect == "resource_dice" and card.good:
            return self._resources(card.good, expected_yield(card.good, RESOURCE_DICE))
        if card.effect == "extra_card" and self.context.can_draw:
            held, unseen = self.tribe.face_down, self.context.unseen
            drawn = [self.tribe._replace(face_down=(*held, each)) for each in unseen]
            return fsum(map(self._gain, drawn)) / max(1, len(drawn))
        return 0.0

    def _resources(self, good: Good, amount: float) -> float:
        # Judged against a modest stock, as most of what is held now may be spent first.
        modest = sum(UNITS)
        more = modest + UNITS[RESOURCES.index(good)]
        return amount * (self.stock_values.kept[more] - self.stock_values.kept[modest])

    @cached_property
    def _item_dice(self) -> float:
        """The expected worth of the first pick of the dice, less that of a rival's pick."""
        faces = {face: self._resources(good, 1) for face, good in ITEM_RESOURCES.items()}
        faces[TOOL_FACE] = self._gain(with_tool(self.tribe))
        faces[AGRICULTURE_FACE] = self._gain(with_agriculture(self.tribe)) + 1
        dice, ranked = len(self.context.tiles), sorted(faces.values())
        best = fsum(
            [worth * ((n + 1) ** dice - n**dice) / 6**dice for n, worth in enumerate(ranked)]
        )
        return best - (dice * fsum(ranked) / 6 - best) / (dice - 1)


def food_from(card: Card) -> int:
    """What a card adds to this round's meal."""
    return card.amount if card.good == "food" else int(card.effect == "agriculture")


def with_tool(tribe: Tribe) -> Tribe:
    if not tools.can_improve(tribe.tools):
        return tribe
    return tribe._replace(tools=tools.improved(tribe.tools))


def with_agriculture(tribe: Tribe) -> Tribe:
    return tribe._replace(agriculture=min(MAX_AGRICULTURE, tribe.agriculture + 1))


def with_card(tribe: Tribe, card: Card) -> Tribe:
    """A tribe with a card and all that it gives for certain, goods apart."""
    tribe = tribe._replace(cards=(*tribe.cards, card.id))
    match card.effect:
        case "points":
            return tribe._replace(score=tribe.score + card.amount)
        case "tool":
            return with_tool(tribe)
        case "agriculture":
            return with_agriculture(tribe)
        case "one_use_tool":
            return tribe._replace(one_use_tools=(*tribe.one_use_tools, card.amount))
        case "choice":
            return tribe._replace(choice_card=True)
    return tribe
