"""Paying in resources, for a purchase or in place of food."""

from stoneage.rules.goods import Amounts, Goods
from stoneage.rules.refusals import Refusal


def cannot_pay(goods: Goods, pay: Amounts) -> Refusal | None:
    if "food" in pay:
        return Refusal.FOOD_IS_NO_RESOURCE
    return None if goods.covers(pay) else Refusal.CANNOT_AFFORD
