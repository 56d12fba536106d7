"""Options ranked from the one that the page proposes, which standing orders play."""

from typing import NamedTuple

from stoneage.rules import dice
from stoneage.rules.goods import Good, Goods, mixes, worth
from stoneage.rules.state import Tribe


class ToolOption(NamedTuple):
    tools: tuple[int, ...]
    one_use: tuple[int, ...]
    amount: int


def tool_options(tribe: Tribe, good: Good, rolled: int) -> list[ToolOption]:
    """First the cheapest choice that brings the most without spending a one-use tool."""
    options = [
        ToolOption(tools, one_use, dice.yield_of(good, rolled + sum(tools + one_use)))
        for tools, one_use in dice.tool_choices(tribe)
    ]
    return sorted(
        options,
        key=lambda each: (sum(each.one_use), -each.amount, sum(each.tools), len(each.tools)),
    )


def cheapest_first(goods: Goods, count: int) -> list[dict[Good, int]]:
    """Every way to pay `count` resources."""
    return sorted(mixes(goods, count), key=worth)
