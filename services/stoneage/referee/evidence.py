"""The totals over all games, and the report that follows from them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from stoneage.proof.verdict import Unchecked
from stoneage.referee.agreement import BOTS, Compared, Wanted, agreement_with
from stoneage.referee.dice import Dice
from stoneage.referee.duplicates import NOT_COUNTED, OLD_DICE, Duplicates
from stoneage.referee.meetings import Meetings
from stoneage.referee.players import PlayerTally
from stoneage.referee.reading import GameFacts, Identity, LeftOut, SeatFacts, Source
from stoneage.referee.uncertainty import holm
from stoneage.views.offers import Json

# A figure stands out if its p-value is below this, after allowing for every test in the report.
LEVEL = 0.05
CAVEATS = (
    Unchecked.UNSIGNED,
    Unchecked.KEY_NOT_GIVEN,
    Unchecked.SEED_CHOSEN,
    Unchecked.NO_NONCE,
    Unchecked.NAMES_UNPROVEN,
)


class Evidence:
    """`add` each game, then `add_compared` for what `wanted` lists. No `sample` means all moves."""

    def __init__(self, sample: int | None, seed: str) -> None:
        self.sample, self.seed = sample, seed
        self._games: list[tuple[Source, str, list[Identity | None]]] = []
        self._left_out: list[LeftOut] = []
        self._players: dict[Identity, PlayerTally] = {}
        self._caveats: Counter[Unchecked] = Counter()
        self._other_seats = {"bot": 0, "erased": 0, "nameless": 0}
        self._duplicates, self._meetings, self._dice = Duplicates(), Meetings(), Dice()

    def add(self, game: GameFacts | LeftOut) -> None:
        if isinstance(game, LeftOut):
            self._left_out.append(game)
            return
        repeats = self._duplicates.add(game)
        if repeats in NOT_COUNTED:
            return
        seats_of: defaultdict[Identity, list[SeatFacts]] = defaultdict(list)
        for seat in game.seats:
            if seat.identity is not None:
                seats_of[seat.identity].append(seat)
            else:
                person = "erased" if seat.player.name_status == "erased" else "nameless"
                self._other_seats["bot" if seat.is_bot else person] += 1
        number, new_dice = len(self._games), repeats != OLD_DICE
        for identity, seats in seats_of.items():
            if identity not in self._players:
                self._players[identity] = PlayerTally(identity, self.sample)
            self._players[identity].add(number, seats, slow=game.slow, new_dice=new_dice)
        if new_dice:
            self._dice.add(game.dice)
        self._meetings.add(game.seats)
        self._caveats.update(game.gaps)
        self._games.append((game.source, game.hash, [seat.identity for seat in game.seats]))

    def wanted(self) -> list[list[Wanted]]:
        """For each file, the games that hold a choice of somebody's sample."""
        lots = {identity: player.highest_lots() for identity, player in self._players.items()}
        by_file: defaultdict[str, list[Wanted]] = defaultdict(list)
        for number, (source, digest, identities) in enumerate(self._games):
            seats = {
                seat: (identity, lots[identity][number])
                for seat, identity in enumerate(identities)
                if identity is not None and number in lots[identity]
            }
            if seats:
                by_file[source.file].append(Wanted(source, digest, seats))
        return list(by_file.values())

    def add_compared(self, compared: Compared) -> None:
        for bot, rate in self._players[compared.identity].agreement.items():
            rate.add(compared.choices, compared.same[bot])

    def report(self) -> Json:
        tallies = sorted(self._players.values(), key=lambda each: (-each.games, each.identity))
        index = {tally.identity: number for number, tally in enumerate(tallies)}
        by_bot = {bot: agreement_with(bot, [x.agreement[bot] for x in tallies]) for bot in BOTS}
        players = [
            {"player": n, **tally.report(), "agreement": {bot: by_bot[bot][1][n] for bot in BOTS}}
            for n, tally in enumerate(tallies)
        ]
        pairs = [
            {"players": [index[one], index[other]], **found}
            for one, other, found in self._meetings.pairs()
        ]
        pairs.sort(key=lambda pair: (-pair["games"], pair["players"]))
        dice = self._dice.report()
        tests = list(tests_in(players, pairs, dice))
        for (_, test), adjusted in zip(tests, holm([test["p"] for _, test in tests]), strict=True):
            test.update(
                p=_short(test["p"]), p_adjusted=_short(adjusted), stands_out=adjusted < LEVEL
            )
        return {
            "games": len(self._games),
            "caveats": {gap.name.lower(): self._caveats[gap] for gap in CAVEATS},
            "other_seats": self._other_seats,
            "sample": self.sample,
            "seed": self.seed,
            "tests": len(tests),
            "level": LEVEL,
            "stands_out": [{**about, **test} for about, test in tests if test["stands_out"]],
            "typical_agreement": {bot: by_bot[bot][0] for bot in BOTS},
            "players": players,
            "pairs": pairs,
            "dice": dice,
            "duplicates": self._duplicates.found,
            "left_out": [
                {**each.source._asdict(), "verdict": each.verdict, "cause": each.cause}
                for each in self._left_out
            ],
        }


def tests_in(players: list[Json], pairs: list[Json], dice: Json) -> Iterator[tuple[Json, Json]]:
    """Every test that could be made, with what it is about."""
    figures: list[tuple[str, list[int], Json]] = []
    for number, player in enumerate(players):
        figures += [(f"agreement_{bot}", [number], player["agreement"][bot]) for bot in BOTS]
        figures.append(("luck", [number], player["luck"]))
    figures += [("gain", pair["players"], pair) for pair in pairs]
    figures += [(f"dice_{name}", [], dice[name]) for name in ("faces", "sequence")]
    for kind, about, figure in figures:
        if figure["test"] is not None:
            yield {"kind": kind, "players": about}, figure["test"]


def _short(p: float) -> float:
    return float(f"{p:.3g}")
