"""The English for each house rule, as an audit and a replay state it."""

from collections.abc import Callable, Sequence
from typing import Any

from stoneage.proof.words import counted, listed
from stoneage.rules.house_rules import RULEBOOK, HouseRules

# Each takes the rule's value and what the seats are called.
SENTENCES: dict[str, Callable[[Any, Sequence[str]], str]] = {
    "starvation_per_food": lambda points, _: (
        f"Starving costs {counted(points, 'point')} for each food that is missing."
    ),
    "must_feed": lambda _on, _: "A tribe that can pay from its resources may not starve.",
    "starting_points": lambda points, names: (
        "The starting points are "
        f"{listed(f'{each} for {name}' for each, name in zip(points, names, strict=True))}."
    ),
    "first_player": lambda seat, names: f"{names[seat]} plays first, by agreement and not by lot.",
}


def described(rules: HouseRules | None, names: Sequence[str]) -> list[str]:
    return [SENTENCES[name](value, names) for name, value in (rules or RULEBOOK).chosen().items()]
