"""The printed pieces, as clients draw them."""

from stoneage.rules.buildings import BUILDINGS, Building
from stoneage.rules.cards import CARDS, Card
from stoneage.rules.goods import VALUE
from stoneage.rules.refusals import Refusal
from stoneage.rules.spots import GATHERED_AT
from stoneage.views.offers import Json


def components() -> Json:
    return {
        "cards": [_card(card) for card in CARDS.values()],
        "buildings": [_building(building) for building in BUILDINGS.values()],
        "values": VALUE,
        "gathered_at": GATHERED_AT,
        "refusals": {refusal.code: refusal.rule for refusal in Refusal},
    }


def _card(card: Card) -> Json:
    top: Json = {"type": card.effect}
    if card.good:
        top["good"] = card.good
    if card.amount:
        top["value" if card.effect == "one_use_tool" else "amount"] = card.amount
    bottom = {card.profession: card.figures} if card.profession else {"culture": card.culture}
    return {"id": card.id, "top": top, "bottom": bottom}


def _building(building: Building) -> Json:
    terms: dict[str, Json] = {
        "fixed": {"cost": building.cost, "points": building.points},
        "kinds": {"count": building.most, "kinds": building.kinds},
        "free": {"min": building.fewest, "max": building.most},
    }
    return {"id": building.id, "type": building.type, **terms[building.type]}
