"""The page's sections, in one language."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from stoneage.referee.page.markup import NOTHING, Language, Node, foreign, h, table
from stoneage.referee.page.player_card import called, card, p_values
from stoneage.views.offers import Json

MOST_ROWS = 200
MOST_RIVALS = 5


class Sections:
    def __init__(self, report: Json, language: Language) -> None:
        self._report, self._language, self._say = report, language, language.say

    def all(self) -> Iterator[Element]:
        say, code = self._say, self._language.code
        sections = {
            "basis": self._basis(),
            "findings": self._findings(),
            "players": self._players(),
            "pairs": self._pairs(),
            "dice": self._dice(),
            "duplicates": self._list(self._report["duplicates"], self._duplicate),
            "left_out": self._list(self._report["left_out"], self._left_out),
        }
        yield say("title", "h1")
        yield say("no_verdict", "p")
        links = [h("a", say(key), href=f"#{code}-{key}") for key in sections]
        yield h("nav", *links, aria_label=self._language.words["contents"])
        for key, content in sections.items():
            yield h("section", say(key, "h2"), *content, id=f"{code}-{key}")

    def _basis(self) -> Iterator[Element]:
        report, say = self._report, self._say
        tiles = {key: len(report[key]) for key in ("players", "duplicates", "left_out")}
        figures = [
            h("div", say(key, "dt"), h("dd", self._language.number(count)))
            for key, count in {"games_counted": report["games"], **tiles}.items()
        ]
        yield h("dl", *figures)
        counts = report["caveats"] | report["other_seats"]
        if notes := [say(key, "li", count=count) for key, count in counts.items() if count]:
            yield h("ul", *notes)

    def _findings(self) -> Iterator[Element]:
        report, level = self._report, self._language.percent(self._report["level"])
        yield self._say("method", "p", tests=report["tests"], level=level)
        if report["stands_out"]:
            yield from self._list(report["stands_out"], self._finding)
        else:
            yield self._say("nothing_stands_out", "p")

    def _finding(self, found: Json) -> Element:
        who = dict(zip(("one", "other"), map(self._link, found["players"]), strict=False))
        sentence = self._say(f"found_{found['kind']}", **who)
        return h("span", sentence, h("small", p_values(self._language, found)))

    def _players(self) -> Iterator[Element]:
        report, say = self._report, self._say
        yield say("about_choices", "p")
        if report["sample"] is not None:
            yield say("about_sample", "p", sample=report["sample"], seed=report["seed"])
        marked = {number for found in report["stands_out"] for number in found["players"]}
        pairs_of: defaultdict[int, list[Node]] = defaultdict(list)
        for pair in report["pairs"]:
            for side, number in enumerate(pair["players"]):
                if len(pairs_of[number]) < MOST_RIVALS:
                    pairs_of[number].append(self._rival(pair, side))
        for number, player in enumerate(report["players"]):
            typical, pairs = report["typical_agreement"], pairs_of[number]
            yield card(self._language, player, typical, pairs, stands_out=number in marked)

    def _rival(self, pair: Json, side: int) -> Element:
        sentence = self._say(
            "rival",
            other=self._link(pair["players"][1 - side]),
            games=pair["games"],
            ahead=pair["ahead"][side],
            behind=pair["ahead"][1 - side],
        )
        if pair["test"] is None:
            return sentence
        gains = self._say("gains", one=self._link(pair["players"][0]), gain=self._gain(pair))
        return h("span", sentence, " ", gains, h("small", p_values(self._language, pair["test"])))

    def _pairs(self) -> Iterator[Element]:
        say, number = self._say, self._language.number
        pairs = sorted(self._report["pairs"], key=lambda pair: (pair["test"] or {"p": 2})["p"])
        if not pairs:
            yield say("no_rematch", "p")
            return
        rows: list[list[Node]] = [
            [
                say(
                    "versus",
                    one=self._link(pair["players"][0]),
                    other=self._link(pair["players"][1]),
                ),
                f"{number(pair['games'])} ({number(pair['games_by_chance'], 1)})",
                "\u00a0:\u00a0".join(map(number, pair["ahead"])),
                "\u00a0:\u00a0".join(map(number, pair["forfeits"])),
                f"{number(pair['lead'])} ({number(pair['expected_lead'])})",
                self._gain(pair),
                p_values(self._language, pair["test"]),
            ]
            for pair in pairs[:MOST_ROWS]
        ]
        header = ("pair", "met", "ahead", "forfeits", "lead", "gain", "test")
        yield say("about_pairs", "p")
        yield table(self._language.words["pairs"], [say(key) for key in header], rows)
        yield from self._more(pairs)

    def _gain(self, pair: Json) -> str:
        if pair["gain"] is None:
            return NOTHING
        number = self._language.number
        return (
            f"{number(pair['gain'])} ({self._language.range(map(number, pair['gain_interval']))})"
        )

    def _dice(self) -> Iterator[Element]:
        dice, language, say = self._report["dice"], self._language, self._say
        yield say("about_dice", "p", dice=dice["dice"])
        rows = [
            [
                str(face),
                language.number(count),
                language.percent(count / dice["dice"], 1),
                language.range(language.percent(end, 1) for end in interval),
            ]
            for face, count, interval in zip(
                range(1, 7), dice["counts"], dice["share_intervals"], strict=False
            )
        ]
        if rows:
            header = [say(key) for key in ("face", "count", "share", "its_interval")]
            yield table(language.words["dice"], header, rows)
        for key in ("faces", "sequence"):
            if dice[key]["test"] is None:
                yield say(f"too_few_for_{key}", "p")
                continue
            statistic = language.number(dice[key]["chi_square"], 1)
            sentence = say(key, statistic=statistic, degrees=dice[key]["degrees_of_freedom"])
            yield h("p", sentence, h("small", p_values(language, dice[key]["test"])))

    def _duplicate(self, found: Json) -> Element:
        return self._say(found["kind"], file=self._source(found), first=self._source(found["of"]))

    def _left_out(self, found: Json) -> Element:
        cause = h("small", foreign(found["cause"]), lang="en") if found["cause"] else ""
        return h("span", self._say(found["verdict"], file=self._source(found)), cause)

    def _source(self, found: Json) -> Element:
        file = h("code", foreign(found["file"]))
        return self._say("export", file=file, number=found["export"]) if found["export"] else file

    def _link(self, number: int) -> Element:
        name = called(self._report["players"][number])
        return h("a", name, href=f"#{self._language.code}-player-{number}")

    def _list(self, items: list[Json], show: Callable[[Json], Element]) -> Iterator[Element]:
        rows = [h("li", show(item)) for item in items[:MOST_ROWS]]
        yield h("ul", *rows) if rows else self._say("none", "p")
        yield from self._more(items)

    def _more(self, items: list[Json]) -> Iterator[Element]:
        if len(items) > MOST_ROWS:
            yield self._say("more", "p", count=len(items) - MOST_ROWS)
