"""Building the page as a tree, so that no text can become markup."""

from collections.abc import Iterable, Mapping, Sequence
from string import Formatter
from typing import NamedTuple
from xml.etree.ElementTree import Element

from stoneage.proof.words import safe

Node = Element | str
NOTHING = "–"


def h(tag: str, *children: Node, **attributes: str) -> Element:
    """An attribute is written with `_` for `-`, and `class_` for `class`."""
    element = Element(tag, {k.rstrip("_").replace("_", "-"): v for k, v in attributes.items()})
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def foreign(text: str) -> Element:
    """Text from a file, which cannot reorder the words around it."""
    return h("bdi", safe(text))


def table(label: str, header: Sequence[Node], rows: Iterable[Sequence[Node]]) -> Element:
    """A wide one scrolls by itself, by keyboard too."""
    head = h("tr", *[h("th", cell, scope="col") for cell in header])
    body = [h("tr", h("th", row[0], scope="row"), *[h("td", x) for x in row[1:]]) for row in rows]
    whole = h("table", h("thead", head), h("tbody", *body))
    return h("div", whole, class_="table", tabindex="0", role="group", aria_label=label)


def bar(share: float, interval: Sequence[float] | None, usual: float | None) -> Element:
    """A picture of figures that stand beside it."""
    parts = []
    if interval:
        low, high = interval
        parts.append(h("i", class_="range", style=f"left:{low:.1%};width:{high - low:.1%}"))
    if usual is not None:
        parts.append(h("i", class_="usual", style=f"left:{usual:.1%}"))
    parts.append(h("i", class_="dot", style=f"left:{share:.1%}"))
    return h("span", *parts, class_="bar", aria_hidden="true")


class Language(NamedTuple):
    code: str
    name: str
    words: Mapping[str, str]
    point: str
    thousands: str

    def say(self, key: str, tag: str = "span", /, **values: Node | int) -> Element:
        nodes: list[Node] = []
        for text, field, _, _ in Formatter().parse(self.words[key]):
            value = values[field] if field else ""
            nodes += [text, self.number(value) if isinstance(value, int) else value]
        return h(tag, *nodes)

    def number(self, value: float | None, digits: int = 0) -> str:
        if value is None:
            return NOTHING
        marks = str.maketrans({".": self.point, ",": self.thousands, "-": "−"})
        return f"{value:z,.{digits}f}".translate(marks)

    def percent(self, share: float | None, digits: int = 0) -> str:
        if share is None:
            return NOTHING
        return self.words["percent"].format(value=self.number(100 * share, digits))

    def range(self, ends: Iterable[str]) -> str:
        return f" {self.words['to']} ".join(ends)

    def p(self, value: float) -> str:
        if value < 0.0001:
            return f"<\u00a0{self.number(0.0001, 4)}"
        return self.number(value, 4 if value < 0.01 else 3 if value < 0.1 else 2)

    def seconds(self, value: float) -> str:
        for unit, size in (("h", 3600), ("min", 60)):
            if value >= 2 * size:
                return f"{self.number(value / size, 1)}\u00a0{unit}"
        return f"{self.number(value, 2 if value < 1 else 1)}\u00a0s"
