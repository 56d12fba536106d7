"""Buying cards and buildings."""

from stoneage.rules import dice, gains
from stoneage.rules.buildings import BUILDINGS, Building
from stoneage.rules.cards import CARDS, Card
from stoneage.rules.chance import Chance
from stoneage.rules.events import (
    BuildingBought,
    BuildingRevealed,
    CardBought,
    CardDrawn,
    ChoiceGained,
    Event,
    GoodsGained,
    OneUseToolGained,
)
from stoneage.rules.goods import Good, Goods, mixes
from stoneage.rules.moves import Buy
from stoneage.rules.paying import cannot_pay
from stoneage.rules.refusals import Refusal
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, Spot
from stoneage.rules.state import State

RESOURCE_DICE = 2

# What is asked at a spot: a card's number of resources, or a building's terms.
Price = int | Building


def for_sale(spot: Spot) -> bool:
    return spot in CARD_SPOTS or spot in BUILDING_SPOTS


def price_at(state: State, spot: Spot) -> Price:
    if spot in CARD_SPOTS:
        return CARD_SPOTS[spot] + 1
    return BUILDINGS[state.stacks[BUILDING_SPOTS[spot]].top or ""]


def payments(price: Price, goods: Goods) -> list[dict[Good, int]]:
    """Every way to meet a price out of `goods`."""
    if isinstance(price, int):
        return list(mixes(goods, price))
    counts = range(price.fewest, price.most + 1)
    return [pay for count in counts for pay in mixes(goods, count) if price.takes(pay)]


def buy(state: State, seat: SeatNumber, move: Buy, chance: Chance) -> list[Event] | Refusal:
    spot, pay = move.spot, move.pay
    if refusal := cannot_pay(state.tribes[seat].goods, pay):
        return refusal
    price = price_at(state, spot)
    if isinstance(price, int):
        if sum(pay.values()) != price:
            return Refusal.WRONG_CARD_PRICE
        card = CARDS[state.display[CARD_SPOTS[spot]] or ""]
        bought = CardBought(seat=seat, spot=spot, card=card.id, pay=pay)
        return [bought, *_effect(state, seat, card, chance)]
    if not price.takes(pay):
        return Refusal.WRONG_BUILDING_PRICE
    events: list[Event] = [BuildingBought(seat=seat, spot=spot, building=price.id, pay=pay)]
    stack = BUILDING_SPOTS[spot]
    if left := state.stacks[stack].left - 1:
        events.append(BuildingRevealed(spot=spot, building=chance.building(stack, left)))
    return events


def _effect(state: State, seat: SeatNumber, card: Card, chance: Chance) -> list[Event]:
    match card.effect:
        case "goods":
            assert card.good is not None
            return [GoodsGained(seat=seat, good=card.good, amount=card.amount, source="card")]
        case "tool":
            return gains.tool(state, seat, "card")
        case "agriculture":
            return gains.agriculture(state, seat, "card")
        case "resource_dice":
            return dice.roll(state, seat, RESOURCE_DICE, card.good, chance)
        case "item_dice":
            return dice.roll(state, seat, state.players, None, chance)
        case "one_use_tool":
            return [OneUseToolGained(seat=seat, value=card.amount)]
        case "choice":
            return [ChoiceGained(seat=seat)]
        case "extra_card":
            return [CardDrawn(seat=seat, card=chance.card(state.deck))] if state.deck else []
        case "points":
            return []  # Only scoring awards points.
