"""The running totals of one player."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from stoneage.history.interventions import Moves
from stoneage.referee.agreement import BOTS
from stoneage.referee.reading import Identity, SeatFacts
from stoneage.referee.thinking import Thinking
from stoneage.referee.uncertainty import Z_95, ByGame, around
from stoneage.views.offers import Json

MOST_NAMES = 5
# With fewer, the sum of the rolls is too far from a normal one.
FEWEST_ROLLS = 20


class PlayerTally:
    def __init__(self, identity: Identity, sample: int | None) -> None:
        self.identity = identity
        self.games = 0
        self.agreement = {bot: ByGame() for bot in BOTS}
        self._sample = sample
        # The lowest lots so far, negated to put the highest on top, each with its game's number.
        self._drawn: list[tuple[float, int]] = []
        self._names: dict[tuple[str, bool], None] = {}
        self._counts: Counter[str] = Counter()
        self._thinking: defaultdict[str, Thinking] = defaultdict(Thinking)
        self._worth, self._expected, self._variance = 0, 0.0, 0.0

    def add(self, number: int, seats: Sequence[SeatFacts], *, slow: bool, new_dice: bool) -> None:
        """One game. Namesakes at one table count as one player with several seats."""
        self.games += 1
        self._counts["wins"] += any(seat.score and seat.score.rank == 1 for seat in seats)
        self._counts["games_in_several_seats"] += len(seats) > 1
        if times := [ms for seat in seats for ms in seat.thinking_ms]:
            self._thinking["slow" if slow else "live"].add(times)
        for seat in seats:
            name, status, *_ = seat.player
            if name and len(self._names) < MOST_NAMES:
                self._names[name, status == "bound"] = None
            self._counts.update({**seat.moves._asdict(), "real_choices": len(seat.lots)})
            self._counts["games_with_name_erased"] += status == "erased"
            self._counts["forfeits"] += bool(seat.score and seat.score.forfeited)
            self._draw(number, seat.lots)
            if new_dice:
                self._counts["rolls"] += seat.rolls
                self._worth += seat.luck[0]
                self._expected += seat.luck[1]
                self._variance += seat.luck[2]

    def highest_lots(self) -> dict[int, float]:
        """For each game that has a choice of the sample."""
        if self._sample is None:
            return {number: 1.0 for _, number in self._drawn}
        return {number: -self._drawn[0][0] for _, number in self._drawn}

    def report(self) -> Json:
        counted = ("wins", "forfeits", "games_in_several_seats", "games_with_name_erased")
        return {
            "identified_by": self.identity.by,
            "identity": self.identity.value,
            "names": [{"name": name, "proven": proven} for name, proven in self._names],
            "games": self.games,
            **{name: self._counts[name] for name in (*counted, "real_choices")},
            "moves": {by: self._counts[by] for by in Moves._fields},
            "thinking": {pace: each.report() for pace, each in sorted(self._thinking.items())},
            "luck": self._luck(),
        }

    def _draw(self, number: int, lots: Sequence[float]) -> None:
        if self._sample is None:
            self._drawn += [(0.0, number)] * bool(lots)
            return
        for lot in lots:
            push = heapq.heappush if len(self._drawn) < self._sample else heapq.heappushpop
            push(self._drawn, (-lot, number))

    def _luck(self) -> Json:
        spread, rolls = math.sqrt(self._variance), self._counts["rolls"]
        sigmas = (self._worth - self._expected) / spread if spread else 0.0
        enough = rolls >= FEWEST_ROLLS
        return {
            "rolls": rolls,
            "worth": self._worth,
            "expected_worth": round(self._expected, 1),
            "range_of_fair_dice": around(self._expected, Z_95 * spread) if enough else None,
            "sigmas": round(sigmas, 2),
            "test": {"p": math.erfc(abs(sigmas) / math.sqrt(2))} if enough else None,
        }
