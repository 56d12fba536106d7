"""Sharing a tribe's idle people among the hunt and the four resources."""

from math import fsum

from stoneage.bots.strong.stock import Memo, prices, unpack, yields
from stoneage.bots.strong.tribe_evaluator import (
    BIT,
    CARD_BITS,
    VILLAGE_BITS,
    Gatherers,
    Plan,
    TribeEvaluator,
)
from stoneage.rules.buildings import BUILDINGS
from stoneage.rules.goods import RESOURCES, VALUE
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS
from stoneage.views.odds import expected_yield

# Rough points lost for each resource or food that is missing. They only steer the first guess,
# which the TribeEvaluator then scores properly.
_MISSING_RESOURCE = 5.0
_MISSING_FOOD = 3.5
_PIPS = [VALUE[good] for good in RESOURCES]
# Stands in for the pips that a resource costs when its spot is full: far more than any real cost.
_NO_ROOM = 50


class GatheringPlanner:
    """Sends a plan's idle people gathering. `room` is how many more fit on each such spot."""

    def __init__(self, evaluator: TribeEvaluator) -> None:
        self.evaluator = evaluator
        self._guesses = Memo(self._guess)
        self._spare = Memo(self._left_after_paying)
        self._gathering = Memo(self._gathering_worths)
        self._hunting = Memo(self._hunting_worths)

    def complete(self, plan: Plan, idle: int, room: Gatherers) -> tuple[float, Plan]:
        """A good way to send all the idle people gathering, and its worth."""
        if idle:
            plan = self._guesses[plan, idle, tuple([n if n < idle else idle for n in room])]
        return self.evaluator.worth[plan], plan

    def improve(self, plan: Plan, room: Gatherers) -> tuple[float, Plan]:
        """Hill climbing: moves people between spots with room for as long as that helps."""
        worth = self.evaluator.worth
        open_spots = [spot for spot, most in enumerate(room) if most]
        while True:
            nearby = [plan]
            for source in open_spots:
                for count in {1, plan.gatherers[source]} if plan.gatherers[source] else ():
                    for target in open_spots:
                        if target != source and plan.gatherers[target] + count <= room[target]:
                            gatherers = list(plan.gatherers)
                            gatherers[source] -= count
                            gatherers[target] += count
                            nearby.append(Plan(plan.claims, tuple(gatherers)))
            best = max(nearby, key=worth.__getitem__)
            if best is plan:
                return worth[plan], plan
            plan = best

    def _guess(self, key: tuple[Plan, int, Gatherers]) -> Plan:
        """The best sharing if each spot's worth were independent of the others: a knapsack."""
        (claims, gatherers), idle, room = key
        spare = self._spare[claims & ~VILLAGE_BITS, gatherers[1:], tuple(map(bool, room[1:]))]
        best: list[tuple[float, Gatherers]] = [(0.0, gatherers)]
        for spot, most in enumerate(room):
            if not most:
                continue
            if spot:
                worths = self._gathering[spot - 1, spare[spot - 1]]
            else:
                worths = self._hunting[claims & (VILLAGE_BITS | CARD_BITS)]
            before, best = best, []
            for people in range(min(idle, len(before) - 1 + most) + 1):
                sent = range(max(0, people - len(before) + 1), min(people, most) + 1)
                worth, n = max([(before[people - n][0] + worths[n], n) for n in sent])
                shared = before[people - n][1]
                best.append((worth, (*shared[:spot], n, *shared[spot + 1 :]) if n else shared))
        return Plan(claims, best[-1][1])

    def _left_after_paying(self, key: tuple[int, Gatherers, tuple[bool, ...]]) -> list[int]:
        """Each resource after paying for the spots in a mask: below 0 if more must be gathered."""
        for_sale, gatherers, is_open = key
        held = zip(RESOURCES, unpack(self.evaluator.supplies.stock), gatherers, strict=True)
        spare = [pile + int(expected_yield(good, people)) for good, pile, people in held]
        efforts = [pips if can else _NO_ROOM for pips, can in zip(_PIPS, is_open, strict=True)]
        of_any_kind = sum([index + 1 for spot, index in CARD_SPOTS.items() if for_sale & BIT[spot]])
        for spot, tile in zip(BUILDING_SPOTS, self.evaluator.context.tiles, strict=False):
            if tile is None or not for_sale & BIT[spot]:
                continue
            if BUILDINGS[tile].type == "free":
                of_any_kind += 2
                continue
            ways = [
                [pile - cost for pile, cost in zip(spare, unpack(price), strict=True)]
                for price, _ in prices(tile)
            ]
            spare = max(
                ways,
                key=lambda way: sum([n * e for n, e in zip(way, efforts, strict=True) if n < 0]),
            )
        for kind, pile in enumerate(spare):
            paid = min(max(0, pile), of_any_kind)
            spare[kind], of_any_kind = pile - paid, of_any_kind - paid
        spare[efforts.index(min(efforts))] -= of_any_kind
        return spare

    def _gathering_worths(self, key: tuple[int, int]) -> list[float]:
        kind, spare = key
        good, values = RESOURCES[kind], self.evaluator.values
        pile, each = values.piles[kind], (values.stock[8] - values.stock[2]) / 6
        lack = pile[1] + each + _MISSING_RESOURCE
        return [
            fsum(
                [
                    chance * (pile[n] + each * n if (n := spare + amount) >= 0 else n * lack)
                    for amount, chance in yields(good, people, self._share_of_tools)
                ]
            )
            for people in range(min(7, self.evaluator.tribe.people) + 1)
        ]

    def _hunting_worths(self, claims: int) -> list[float]:
        evaluator = self.evaluator
        _, deficit, _ = evaluator.village[claims & VILLAGE_BITS]
        food = evaluator.supplies.food + evaluator.card_food[claims & CARD_BITS]
        meals = [
            evaluator.meal[food, deficit, hunters, self._share_of_tools]
            for hunters in range(evaluator.tribe.people + 1)
        ]
        # A tribe that is short either starves or pays with resources, whichever costs less.
        starving = evaluator.context.house_rules.starvation_points
        return [
            worth + risk * max(starving(short), -_MISSING_FOOD * short)
            for worth, risk, short in meals
        ]

    @property
    def _share_of_tools(self) -> int:
        return (self.evaluator.supplies.bonus + 1) // 3
