"""The printed pieces as clients draw them, and the house rules as forms ask for them."""

from functools import cache

from stoneage.rules.buildings import BUILDINGS, Building
from stoneage.rules.cards import CARDS, Card
from stoneage.rules.goods import VALUE
from stoneage.rules.house_rules import KIND, HouseRules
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
        "house_rules": _house_rules(),
    }


@cache
def _house_rules() -> list[Json]:
    rules = []
    for name, schema in HouseRules.model_json_schema()["properties"].items():
        value = schema.get("anyOf", [schema])[0]
        number = value.get("items", value)
        limits = {"min": number.get("minimum"), "max": number.get("maximum")}
        rules.append({"name": name, "kind": schema[KIND], **limits})
    return rules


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
