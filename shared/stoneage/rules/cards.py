"""The 36 civilisation cards."""

from typing import Literal, NamedTuple

from stoneage.rules.goods import Good

Effect = Literal[
    "item_dice", "goods", "resource_dice", "points", "tool", "agriculture",
    "extra_card", "one_use_tool", "choice",
]  # fmt: skip
Profession = Literal["farmers", "toolmakers", "builders", "shamans"]

DISPLAY_SIZE = 4


class Card(NamedTuple):
    """The top half is `effect`, `good` and `amount`; the rest is the bottom half."""

    id: str
    effect: Effect
    good: Good | None = None
    amount: int = 0
    culture: str | None = None
    profession: Profession | None = None
    figures: int = 0


_CARDS = (
    Card("C01", "item_dice", culture="pottery"),
    Card("C02", "item_dice", culture="time"),
    Card("C03", "item_dice", culture="transport"),
    Card("C04", "item_dice", culture="writing"),
    Card("C05", "item_dice", profession="builders", figures=1),
    Card("C06", "item_dice", profession="builders", figures=2),
    Card("C07", "item_dice", profession="farmers", figures=1),
    Card("C08", "item_dice", profession="farmers", figures=2),
    Card("C09", "item_dice", profession="toolmakers", figures=2),
    Card("C10", "item_dice", profession="toolmakers", figures=2),
    Card("C11", "goods", good="food", amount=1, culture="weaving"),
    Card("C12", "goods", good="food", amount=2, profession="builders", figures=2),
    Card("C13", "goods", good="food", amount=3, culture="weaving"),
    Card("C14", "goods", good="food", amount=3, profession="farmers", figures=2),
    Card("C15", "goods", good="food", amount=4, profession="builders", figures=1),
    Card("C16", "goods", good="food", amount=5, culture="healing"),
    Card("C17", "goods", good="food", amount=7, culture="pottery"),
    Card("C18", "goods", good="brick", amount=1, profession="shamans", figures=2),
    Card("C19", "goods", good="gold", amount=1, profession="shamans", figures=1),
    Card("C20", "goods", good="stone", amount=1, profession="farmers", figures=1),
    Card("C21", "goods", good="stone", amount=1, profession="shamans", figures=1),
    Card("C22", "goods", good="stone", amount=2, culture="transport"),
    Card("C23", "resource_dice", good="gold", culture="art"),
    Card("C24", "resource_dice", good="stone", profession="shamans", figures=1),
    Card("C25", "resource_dice", good="wood", profession="shamans", figures=2),
    Card("C26", "points", amount=3, culture="music"),
    Card("C27", "points", amount=3, culture="music"),
    Card("C28", "points", amount=3, profession="builders", figures=3),
    Card("C29", "tool", culture="art"),
    Card("C30", "agriculture", culture="time"),
    Card("C31", "agriculture", profession="farmers", figures=1),
    Card("C32", "extra_card", culture="writing"),
    Card("C33", "one_use_tool", amount=2, profession="toolmakers", figures=2),
    Card("C34", "one_use_tool", amount=3, profession="toolmakers", figures=1),
    Card("C35", "one_use_tool", amount=4, profession="toolmakers", figures=1),
    Card("C36", "choice", culture="healing"),
)

CARDS: dict[str, Card] = {card.id: card for card in _CARDS}
