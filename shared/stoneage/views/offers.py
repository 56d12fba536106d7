"""All that a client needs to offer the open decision, so that no client holds rules.

Where there is a list of options, the first is the proposal.
"""

from functools import cache, lru_cache
from typing import Any

from stoneage.rules import choice, dice, feeding, placement, proposals, purchases, resolution
from stoneage.rules.buildings import BUILDINGS
from stoneage.rules.cards import CARDS
from stoneage.rules.goods import RESOURCES, Good, Goods, mixes, worth
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import CARD_SPOTS, GATHERED_AT, SPOTS, Spot
from stoneage.rules.state import Decision, Roll, State, Tribe
from stoneage.views import forecast
from stoneage.views.odds import expected_yield

Json = dict[str, Any]

_CLOSED = {refusal: {"refusal": refusal.code} for refusal in Refusal}
_TAKES = list(mixes(choice.SUPPLY, choice.CHOICE_RESOURCES))[::-1]


def offer(state: State, decision: Decision) -> Json:
    seat = decision.seat
    if decision.kind == "place":
        details = _place(state, seat)
    elif decision.kind == "resolve":
        details = _resolve(state, seat)
    elif state.roll is not None:
        details = _dice(state.tribes[seat], state.roll)
    else:
        details = _feed(state, seat)
    return {"id": decision.id, "seat": seat, "kind": decision.kind, "forced": None, **details}


def _place(state: State, seat: SeatNumber) -> Json:
    idle, bonus = state.idle_people(seat), state.tribes[seat].tool_bonus
    spots: Json = {}
    open_spots = []
    for spot in SPOTS:
        allowed = placement.room(state, seat, spot, idle)
        if isinstance(allowed, range):
            spots[spot] = _room(spot, allowed, bonus)
            if spot in forecast.MEAL_SPOTS:
                short = forecast.projected_shortfall(state, seat, also_at=spot)
                spots[spot] = {**spots[spot], "projected_shortfall": short}
            open_spots.append((spot, allowed))
        elif allowed is not Refusal.NO_SUCH_STACK:
            spots[spot] = _CLOSED[allowed]
    details = {"people": idle, "spots": spots}
    if len(open_spots) == 1 and len(open_spots[0][1]) == 1:
        spot, (people,) = open_spots[0]
        details["forced"] = {"type": "place", "spot": spot, "people": people}
    return details


@cache
def _room(spot: Spot, allowed: range, bonus: int) -> Json:
    room: Json = {"min": allowed[0], "max": allowed[-1]}
    if good := GATHERED_AT.get(spot):
        room["yields"] = [round(expected_yield(good, people), 1) for people in allowed]
        if bonus:
            room["with_tools"] = [round(expected_yield(good, n, bonus), 1) for n in allowed]
    return room


def _resolve(state: State, seat: SeatNumber) -> Json:
    tribe = state.tribes[seat]
    mine = resolution.spots_of(state, seat)
    spots: Json = {}
    for spot in mine:
        people = state.spots[spot][seat]
        spots[spot] = {"people": people}
        if good := GATHERED_AT.get(spot):
            spots[spot]["yield"] = round(expected_yield(good, people), 1)
        elif purchases.for_sale(spot):
            price = purchases.price_at(state, spot)
            payments = spots[spot]["payments"] = _payments(price, tribe.goods)
            spots[spot]["may_afford_later"] = not payments and bool(
                _payments(price, _best_case(state, seat, mine, spot))
            )
    details = {"spots": spots, "takes": _TAKES if tribe.choice_card else []}
    if len(mine) == 1 and not tribe.choice_card and not spots[mine[0]].get("payments"):
        kind = "decline" if purchases.for_sale(mine[0]) else "resolve"
        details["forced"] = {"type": kind, "spot": mine[0]}
    return details


def _best_case(state: State, seat: SeatNumber, mine: list[Spot], wanted: Spot) -> Goods:
    """An upper bound on what a seat could hold once its other spots are resolved."""
    tribe = state.tribes[seat]
    others = [spot for spot in mine if spot in CARD_SPOTS and spot != wanted]
    cards = [CARDS[state.display[CARD_SPOTS[spot]] or ""] for spot in others]
    of_any_kind = choice.CHOICE_RESOURCES * tribe.choice_card
    bonus = tribe.tool_bonus + ("toolmaker" in mine)
    for card in cards:
        of_any_kind += {"item_dice": 1, "choice": choice.CHOICE_RESOURCES}.get(card.effect, 0)
        bonus += {"item_dice": 1, "tool": 1, "one_use_tool": card.amount}.get(card.effect, 0)
    goods = tribe.goods
    for spot in mine:
        if good := GATHERED_AT.get(spot):
            goods = goods.plus({good: dice.yield_of(good, 6 * state.spots[spot][seat] + bonus)})
    if not goods.resources and not tribe.choice_card:
        return goods  # Nothing to buy those cards with.
    for card in cards:
        if card.good is not None:
            rolled = dice.yield_of(card.good, 6 * purchases.RESOURCE_DICE + bonus)
            goods = goods.plus({card.good: card.amount or rolled})
    return goods.plus(dict.fromkeys(RESOURCES, of_any_kind))


def _payments(price: purchases.Price, goods: Goods) -> list[Json]:
    """The cheapest way to pay a number of resources first; the best-scoring way for a building."""
    key, most = (price, price) if isinstance(price, int) else (price.id, price.most)
    # More of one resource than the price takes changes nothing, so tribes share cache entries.
    return _ways_to_pay(key, *[held if held < most else most for held in goods[1:]])


@lru_cache(maxsize=4096)
def _ways_to_pay(key: int | str, *resources: int) -> list[Json]:
    goods = Goods(0, *resources)
    if isinstance(key, int):
        return [{"pay": pay, "points": 0} for pay in proposals.cheapest_first(goods, key)]
    building = BUILDINGS[key]
    ways = sorted(purchases.payments(building, goods), key=worth, reverse=True)
    return [{"pay": pay, "points": building.points_for(pay)} for pay in ways]


def _dice(tribe: Tribe, roll: Roll) -> Json:
    if roll.good is None:
        items = [{"face": face, "item": _item(face)} for face in sorted(set(roll.dice))[::-1]]
        return {"dice": roll.dice, "options": items}
    holder = Tribe(tools=tribe.tools, one_use_tools=tribe.one_use_tools)
    options = _tool_options(holder, roll.good, sum(roll.dice))
    return {"good": roll.good, "dice": roll.dice, "options": options}


def _item(face: int) -> str:
    return dice.ITEM_RESOURCES.get(face) or ("tool" if face == dice.TOOL_FACE else "agriculture")


@lru_cache(maxsize=2048)
def _tool_options(tribe: Tribe, good: Good, rolled: int) -> list[Json]:
    return [
        {"tools": tools, "one_use": one_use, "yield": amount}
        for tools, one_use, amount in proposals.tool_options(tribe, good, rolled)
    ]


def _feed(state: State, seat: SeatNumber) -> Json:
    tribe, short = state.tribes[seat], state.hunger
    details: Json = {
        "short": short,
        "penalty": -state.house_rules.starvation_points(short),
        "may_starve": feeding.may_starve(state, seat),
        "payments": _payments(short, tribe.goods),
        "takes": _TAKES if tribe.choice_card else [],
    }
    if not details["may_starve"] and len(details["payments"]) == 1 and not tribe.choice_card:
        details["forced"] = {"type": "feed", "pay": details["payments"][0]["pay"]}
    return details
