"""The `greedy` bot: it takes the best thing in sight, and never looks past this round.

Other bots are measured against it, so a test pins its moves under the rulebook.
"""

from math import ceil

from stoneage.rules import dice, feeding, placement, purchases, resolution
from stoneage.rules.buildings import BUILDINGS, Building
from stoneage.rules.goods import RESOURCES, VALUE, Good, Goods, mixes, worth
from stoneage.rules.house_rules import RULEBOOK
from stoneage.rules.moves import (
    Buy,
    Decline,
    Feed,
    Move,
    PickDie,
    Place,
    Resolve,
    Starve,
    TakeResources,
    UseTools,
)
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import CARD_SPOTS, GATHERED_AT, SPOTS, VILLAGE, Spot
from stoneage.rules.state import Roll, State, Tribe
from stoneage.rules.tools import can_improve

FOOD_A_HUNTER = 1.6
# Where starving costs more than in the rulebook, it plans for a bad roll.
FOOD_A_HUNTER_WHEN_CAUTIOUS = 1.3
PIPS_A_PERSON = 3.5
LAST_ROUND_OF_GROWTH = 8
LARGEST_TRIBE = 7


def choose(state: State, seat: SeatNumber) -> Move:
    tribe = state.tribes[seat]
    if state.stage == "placement":
        return _place(state, seat)
    if state.roll is not None:
        return _with_dice(tribe, state.roll)
    if tribe.choice_card:
        return TakeResources(take={"gold": 2})
    if state.stage == "feeding":
        return _feed(state, seat)
    return _resolve(state, seat)


def _feed(state: State, seat: SeatNumber) -> Move:
    """It pays whenever it can, unless a house rule makes starving cheaper than paying."""
    pay = min(mixes(state.tribes[seat].goods, state.hunger), key=worth, default=None)
    if pay is None:
        return Starve()
    points = state.house_rules.starvation_points
    milder = points(1) > RULEBOOK.starvation_points(1)
    if milder and -points(state.hunger) < worth(pay) and feeding.may_starve(state, seat):
        return Starve()
    return Feed(pay=pay)


def _place(state: State, seat: SeatNumber) -> Move:
    tribe, idle = state.tribes[seat], state.idle_people(seat)
    hunters = 0 if state.people_at("hunt", seat) else _hunters_needed(state, seat)
    spare = _uncommitted_goods(state, seat)
    options: list[tuple[float, Spot, int]] = []
    for spot in SPOTS:
        allowed = placement.room(state, seat, spot, idle)
        if not isinstance(allowed, range):
            continue
        people = min(allowed[-1], max(allowed[0], idle - hunters))
        if spot == "hunt":
            people, appeal = (min(idle, hunters), 1.0) if hunters else (idle, 0.5)
        elif people > idle - hunters:
            appeal = 0.0
        elif spot in VILLAGE:
            appeal = _village_appeal(state, tribe, spot)
        elif spot in GATHERED_AT:
            appeal = _gathering_appeal(state, spare, GATHERED_AT[spot], people)
        else:
            appeal = _purchase_appeal(state, spare, spot)
        options.append((appeal, spot, people))
    _, spot, people = max(options, key=lambda option: option[0])
    return Place(spot=spot, people=people)


def _hunters_needed(state: State, seat: SeatNumber) -> int:
    tribe = state.tribes[seat]
    mouths = tribe.people + bool(state.people_at("hut", seat)) - state.people_at("field", seat)
    short = max(0, mouths - tribe.agriculture - tribe.goods.food)
    points = state.house_rules.starvation_points
    if -points(1) * FOOD_A_HUNTER < PIPS_A_PERSON:
        return 0  # A hunter would save fewer points than the same person gathers.
    # A bad roll leaves a tribe about two food short.
    harsher = points(2) < RULEBOOK.starvation_points(2)
    return ceil(short / (FOOD_A_HUNTER_WHEN_CAUTIOUS if harsher else FOOD_A_HUNTER))


def _uncommitted_goods(state: State, seat: SeatNumber) -> Goods:
    """What is left once the cards and buildings that the seat stands on are paid for."""
    goods = state.tribes[seat].goods
    for spot in reversed(resolution.spots_of(state, seat)):
        if purchases.for_sale(spot):
            goods = goods.minus(_payment(state, goods, spot) or {})
    return goods


def _village_appeal(state: State, tribe: Tribe, spot: Spot) -> float:
    if state.round > LAST_ROUND_OF_GROWTH:
        return 0.0
    if spot == "field":
        return 20.0 if tribe.agriculture < tribe.people else 0.0
    if spot == "hut":
        return 9.0 if tribe.people < LARGEST_TRIBE else 0.0
    return 8.0 if can_improve(tribe.tools) else 0.0


def _gathering_appeal(state: State, spare: Goods, good: Good, people: int) -> float:
    """Gather what the tribe has least of and the buildings on show ask for."""
    costs = [BUILDINGS[stack.top].cost or {} for stack in state.stacks if stack.top]
    wanted = sum(cost.get(good, 0) > spare.of(good) for cost in costs)
    likely = people * PIPS_A_PERSON >= VALUE[good]
    return 2.0 + likely + (1 + wanted) / (2 + 2 * spare.of(good)) - VALUE[good] / 100


def _purchase_appeal(state: State, spare: Goods, spot: Spot) -> float:
    pay = _payment(state, spare, spot)
    if pay is None:
        return 0.0
    price = purchases.price_at(state, spot)
    if isinstance(price, Building):
        return price.points_for(pay) if sum(pay.values()) >= 3 else 0.0
    return 15.0 - 3.5 * price


def _payment(state: State, goods: Goods, spot: Spot) -> dict[Good, int] | None:
    """The cheapest way to pay for a card, or the best-scoring way for a building."""
    price = purchases.price_at(state, spot)
    if isinstance(price, int):
        return _first(goods, RESOURCES, price) if goods.resources >= price else None
    if price.cost is not None:
        return dict(price.cost) if goods.covers(price.cost) else None
    if price.kinds is None:
        return _first(goods, RESOURCES[::-1], price.most) or None
    return max(purchases.payments(price, goods), key=worth, default=None)


def _first(goods: Goods, order: tuple[Good, ...], count: int) -> dict[Good, int]:
    pay = {}
    for good in order:
        if amount := min(count, goods.of(good)):
            pay[good] = amount
            count -= amount
    return pay


def _resolve(state: State, seat: SeatNumber) -> Move:
    """The village, then gathering, then buildings, then cards from the cheapest."""
    spot = min(
        resolution.spots_of(state, seat),
        key=lambda spot: purchases.for_sale(spot) + (spot in CARD_SPOTS),
    )
    if not purchases.for_sale(spot):
        return Resolve(spot=spot)
    pay = _payment(state, state.tribes[seat].goods, spot)
    return Decline(spot=spot) if pay is None else Buy(spot=spot, pay=pay)


def _with_dice(tribe: Tribe, roll: Roll) -> Move:
    good = roll.good
    if good is None:
        return PickDie(face=max(roll.dice))

    def merit(choice: tuple[tuple[int, ...], tuple[int, ...]]) -> tuple[int, int, int]:
        tools, one_use = choice
        return dice.yield_of(good, sum(roll.dice + tools + one_use)), -sum(one_use), -sum(tools)

    tools, one_use = max(dice.tool_choices(tribe), key=merit)
    return UseTools(tools=tools, one_use=one_use)
