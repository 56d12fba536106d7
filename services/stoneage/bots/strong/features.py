"""The features of a position between two rounds. Each has a fitted weight in weights.json."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stoneage.rules.cards import CARDS, DISPLAY_SIZE
from stoneage.rules.state import State, Tribe
from stoneage.rules.tools import strength

# Each further unit of a resource is worth less, so a pile's worth is piecewise linear, with a new
# slope at each of these sizes. STOCK_KNOTS does the same for all four resources together.
PILE_KNOTS = (1, 2, 4, 7, 12)
STOCK_KNOTS = (3, 6, 10, 16)


class CardTotals(NamedTuple):
    """The culture symbols and the figures on the bottom halves of some cards, added up."""

    symbols: dict[str, int]
    farmers: int
    toolmakers: int
    builders: int
    shamans: int


def card_totals(cards: Iterable[str | None]) -> CardTotals:
    symbols: dict[str, int] = {}
    figures = {"farmers": 0, "toolmakers": 0, "builders": 0, "shamans": 0}
    for card in [CARDS[held] for held in cards if held]:
        if card.culture:
            symbols[card.culture] = symbols.get(card.culture, 0) + 1
        elif card.profession:
            figures[card.profession] += card.figures
    return CardTotals(symbols, **figures)


def unseen_cards(state: State) -> tuple[str, ...]:
    seen = set(state.display).union(*[tribe.cards + tribe.face_down for tribe in state.tribes])
    return tuple([card for card in CARDS if card not in seen])


def tribe_features(tribe: Tribe, unseen: CardTotals, turn: int) -> dict[str, float]:
    """All but those of goods. `turn` is the tribe's place in the next round's order, from 0."""
    held = card_totals(tribe.cards + tribe.face_down)
    people, agriculture, buildings = tribe.people, tribe.agriculture, len(tribe.buildings)
    tools, deficit = strength(tribe.tools), max(0, people - agriculture)
    symbols = len(held.symbols)
    duplicates = sum(held.symbols.values()) - symbols
    to_come = Counter([(held.symbols.get(name, 0), n) for name, n in unseen.symbols.items()])
    one_left, two_left, seconds = to_come[0, 1], to_come[0, 2], to_come[1, 1]
    return {
        "plays first": turn == 0,
        "plays second": turn == 1,
        "plays third": turn == 2,
        "people": people,
        "people over 6": max(0, people - 6),
        "people over 8": max(0, people - 8),
        "agriculture": agriculture,
        "agriculture over 6": max(0, agriculture - 6),
        "deficit": deficit,
        "deficit over 3": max(0, deficit - 3),
        "deficit over 6": max(0, deficit - 6),
        "tools": tools,
        "tools up to 1": min(tools, 1),
        "tools up to 3": min(tools, 3),
        "tools over 7": max(0, tools - 7),
        "one-use tools": sum(tribe.one_use_tools) / 2,
        "choice card": tribe.choice_card * 2,
        "buildings": buildings,
        "farmers": held.farmers,
        "farmers x agriculture": held.farmers * agriculture / 5,
        "farmers unseen x agriculture": unseen.farmers * agriculture / 5,
        "toolmakers": held.toolmakers,
        "toolmakers x tools": held.toolmakers * tools / 5,
        "toolmakers unseen x tools": unseen.toolmakers * tools / 5,
        "builders": held.builders,
        "builders x buildings": held.builders * buildings / 5,
        "builders unseen x buildings": unseen.builders * buildings / 5,
        "shamans": held.shamans,
        "shamans x people": held.shamans * (people - 5) / 5,
        "shamans unseen x people": unseen.shamans * (people - 5) / 5,
        "farmers x unseen": held.farmers * unseen.farmers / 10,
        "toolmakers x unseen": held.toolmakers * unseen.toolmakers / 10,
        "builders x unseen": held.builders * unseen.builders / 10,
        "symbols": symbols,
        "symbols squared": symbols * symbols / 5,
        "missing, one unseen": one_left,
        "missing, two unseen": two_left,
        "symbols x missing, one unseen": symbols * one_left / 3,
        "symbols x missing, two unseen": symbols * two_left / 3,
        "missing and unseen, squared": (one_left + two_left) ** 2 / 10,
        "duplicates": duplicates,
        "duplicates unseen": seconds,
        "duplicates x unseen": duplicates * (seconds + two_left) / 3,
    }


def food_features(food: int, deficit: int) -> dict[str, float]:
    """`deficit` is what the tribe eats in a round beyond its agriculture."""
    deficit = max(0, deficit)
    return {
        "food up to 24": min(food, 24) / 2,
        "food for one round": min(food, deficit) / 2,
        "food for two rounds": min(food, 2 * deficit) / 2,
        "food for four rounds": min(food, 4 * deficit) / 2,
        "fed without hunting": food >= deficit,
        "food missing over 4": max(0, deficit - food - 4) / 2,
    }


def pile_features(name: str, amount: int, knots: Sequence[int] = PILE_KNOTS) -> dict[str, float]:
    """How much of a pile lies between each knot and the one before it."""
    return {
        f"{name} up to {knot}": max(0, min(amount, knot) - start)
        for start, knot in zip((0, *knots), knots, strict=False)
    }


def length_features(cards: float, stacks: Iterable[float]) -> dict[str, float]:
    """What tells how many rounds are left: the cards not yet bought, and the stacks' heights."""
    deals = cards / DISPLAY_SIZE
    lowest, second, *_ = sorted(stacks)
    return {
        "constant": 1,
        "deals": deals,
        "lowest stack": lowest,
        "second stack": second,
        "deals or lowest": min(deals, lowest),
        "deals or 1.5 x lowest": min(deals, 1.5 * lowest),
        "deals or 2.5 x lowest": min(deals, 2.5 * lowest),
        "deals or second": min(deals, second),
    }
