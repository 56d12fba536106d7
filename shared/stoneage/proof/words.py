"""The English for players, goods, spots and pieces."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from stoneage.rules.cards import CARDS
from stoneage.rules.events import SeatPlan
from stoneage.rules.goods import GOODS, Amounts
from stoneage.rules.seats import numbered
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, Spot

# A seat without a name is called after its emblem.
TRIBES = ("Sun tribe", "Moon tribe", "Peak tribe", "Flint tribe")
# As a page in German calls them.
GERMAN_TRIBES = ("Sonnenstamm", "Mondstamm", "Gipfelstamm", "Flintstamm")

# Persian, the Indic scripts and emoji are misspelt without these two.
_JOINERS = "\u200c\u200d"
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")


def safe(text: str) -> str:
    """Text that cannot move the cursor, recolour a terminal or reorder a line."""
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in _UNSAFE and char not in _JOINERS
        else char
        for char in text
    )


def seat_names(seats: Sequence[SeatPlan], names: Sequence[str | None] = ()) -> list[str]:
    """What to call each seat, as the page does: distinct, and safe to print."""
    given = [*names, *[None] * len(seats)][: len(seats)]
    called = [safe(name) if name else tribe for name, tribe in zip(given, TRIBES, strict=False)]
    taken = Counter(name.casefold() for name in called)
    distinct = [
        f"{name} ({tribe})" if own and taken[name.casefold()] > 1 else name
        for name, own, tribe in zip(called, given, TRIBES, strict=False)
    ]
    if len(set(distinct)) == len(distinct):
        return distinct
    # Somebody's own name is spelt like a namesake's with its tribe.
    return [f"{name} (seat {seat})" for seat, name in numbered(called)]


def listed(items: Iterable[object], nothing: str = "nothing") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else nothing
    return f"{', '.join(words[:-1])} and {words[-1]}"


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def people(count: int) -> str:
    return counted(count, "person", "people")


def amounts(goods: Amounts) -> str:
    return listed(f"{goods[good]} {good}" for good in GOODS if goods.get(good))


def spot_name(spot: Spot) -> str:
    if spot in CARD_SPOTS:
        return f"card {CARD_SPOTS[spot] + 1}"
    if spot in BUILDING_SPOTS:
        return f"building {BUILDING_SPOTS[spot] + 1}"
    return f"the {spot.replace('_', ' ')}"


def card_name(card_id: str) -> str:
    """A card's id, with its bottom half."""
    card = CARDS[card_id]
    if card.profession is None:
        return f"{card_id} ({card.culture})"
    return f"{card_id} ({counted(card.figures, card.profession[:-1])})"
