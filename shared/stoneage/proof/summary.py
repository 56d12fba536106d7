"""A game in brief: a line for each player in each round, and the final scores."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from stoneage.history.commit import Commit
from stoneage.proof.narration import ENDINGS, outcome
from stoneage.proof.tables import table
from stoneage.proof.words import amounts, counted, listed
from stoneage.rules import events as ev
from stoneage.rules.goods import Good
from stoneage.rules.seats import numbered

_COLUMNS = ("in_play", "culture", "farmers", "toolmakers", "builders", "shamans", "resources")


def tell_rounds(commits: Iterable[Commit], names: Sequence[str]) -> Iterator[str]:
    """Yields each round's lines as it ends, and then the scores, so it can follow a live game."""
    events: list[ev.Event] = []
    scores = [0] * len(names)
    for event in (event for commit in commits for event in commit.events):
        events.append(event)
        if isinstance(event, ev.PointsScored):
            scores[event.seat] += event.points
        elif isinstance(event, ev.RoundEnded):
            yield f"Round {event.round}"
            for seat, name in numbered(names):
                deeds = _deeds([each for each in events if getattr(each, "seat", None) == seat])
                yield f"  {name} {deeds}: {counted(scores[seat], 'point')}."
            events = []
        elif isinstance(event, ev.GameEnded):
            yield from ("", f"The game ends: {ENDINGS[event.reason]}.", "")
            yield from (*score_table(event, names), "", outcome(event, names))


def score_table(ended: ev.GameEnded, names: Sequence[str]) -> list[str]:
    header = ["rank", "player", *(column.replace("_", " ") for column in _COLUMNS), "total"]
    rows = []
    for score in sorted(ended.scores, key=lambda score: score.rank):
        name = names[score.seat] + (" (forfeited)" if score.forfeited else "")
        points = [str(getattr(score, column)) for column in (*_COLUMNS, "total")]
        rows.append([str(score.rank), name, *points])
    return table(header, rows, left={1})


def _deeds(events: Sequence[ev.Event]) -> str:
    goods: Counter[Good] = Counter()
    bought = []
    for event in events:
        if isinstance(event, (ev.GoodsGathered, ev.GoodsGained)):
            goods[event.good] += event.amount
        elif isinstance(event, ev.CardBought):
            bought.append(f"card {event.card}")
        elif isinstance(event, ev.BuildingBought):
            bought.append(f"building {event.building}")
    kinds = Counter(type(event) for event in events)
    growth = [
        *["a person"] * kinds[ev.PersonBorn],
        *([counted(kinds[ev.ToolGained], "tool")] if kinds[ev.ToolGained] else []),
        *([f"{kinds[ev.AgricultureGained]} agriculture"] if kinds[ev.AgricultureGained] else []),
    ]
    deeds = [
        f"gathers {amounts(goods)}" if goods.total() else "",
        f"gains {listed(growth)}" if growth else "",
        f"buys {listed(bought)}" if bought else "",
        "goes hungry" if kinds[ev.TribeStarved] else "",
    ]
    return "; ".join(deed for deed in deeds if deed) or "gains nothing"
