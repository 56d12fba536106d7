"""A spectator's view, drawn in text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from stoneage.proof.tables import table
from stoneage.proof.words import card_name, counted, spot_name
from stoneage.rules.goods import GOODS

_ASKED = {
    "place": "place people",
    "resolve": "resolve a spot",
    "tools": "choose tools",
    "pick_die": "pick a die",
    "feed": "feed the tribe or starve",
}


def draw(view: dict[str, Any], names: Sequence[str]) -> Iterator[str]:
    if view["stacks"]:
        first = names[view["first_player"]]
        yield f"Round {view['round']}, {view['phase']} ({view['status']}); {first} is first."
    else:
        yield f"The game has not started ({view['status']})."
    yield ""
    header, rows = ["player", "score", "people", "agriculture", *GOODS, "tools"], []
    for name, player in zip(names, view["players"], strict=True):
        counts = [player["score"], player["people"], player["agriculture"]]
        rows.append([name, *map(str, [*counts, *player["goods"].values()]), _tools(player)])
    yield from table(header, rows, left={0, len(header) - 1})
    if not view["stacks"]:
        return
    yield ""
    for name, player in zip(names, view["players"], strict=True):
        cards = [card_name(card) for card in player["cards"]]
        cards += [card_name(card) if card else "one face down" for card in player["face_down"]]
        cards += ["a choice to cash"] * player["choice_card"]
        yield f"{name}: cards: {_row(cards)}; buildings: {_row(player['buildings'])}"
    yield ""
    yield f"Display: {_row(card_name(card) if card else 'a gap' for card in view['display'])}"
    yield f"Deck: {counted(view['deck'], 'card')}"
    stacks = (f"{each['top'] or 'empty'} ({each['left']} left)" for each in view["stacks"])
    yield f"Stacks: {_row(stacks)}"
    for spot, standing in view["spots"].items():
        there = (f"{name} {count}" for name, count in zip(names, standing, strict=True) if count)
        yield f"On {spot_name(spot)}: {_row(there)}"
    if decision := view["decision"]:
        dice = f" (dice: {_row(decision['dice'])})" if "dice" in decision else ""
        yield from ("", f"{names[decision['seat']]} is to {_ASKED[decision['kind']]}{dice}.")


def _tools(player: dict[str, Any]) -> str:
    tools = [f"{tool['value']}{' used' * tool['used']}" for tool in player["tools"]]
    return _row(tools + [f"{value} one-use" for value in player["one_use_tools"]])


def _row(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"
