"""How often `stoneage referee` finds planted cheats, and how often it marks somebody else.

Every player is a bot. Each run adds clubs with seeds of their own; the load changes no result.
"""

import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from bench.load import Figures
from stoneage.bots.tournament import wilson_interval
from stoneage.referee.evidence import LEVEL, tests_in
from stoneage.referee.examining import examine
from stoneage.views.offers import Json
from tests.support.clubs import ClubGame, Member

SEED = "trial"
NOISE = (0.05, 0.3)
HONEST_SHARE_OF_STRONG = (0.0, 0.1)
COPIED_SHARES = {"copies all moves": 1.0, "copies half of the moves": 0.5}
COPIERS_CLUB, COPIERS_ROUNDS, COPIERS_SAMPLE = 16, 3, 40
PAIRS_CLUB, PAIRS_CLUBS_A_RUN, GAMES_OF_A_PAIR = 10, 2, 10
THROWERS_NOISE = {"throws blatantly": 0.9, "throws mildly": 0.5}

# A test's kind, and the names that it is about.
Subject = tuple[str, ...]
# For each case, the tests that would point to it.
Outcomes = Iterator[tuple[str, list[Json]]]


def referee(runs: int, seed: str = SEED) -> Iterator[tuple[str, Figures]]:
    for trial, clubs in ((throwers, runs * PAIRS_CLUBS_A_RUN), (copiers, runs)):
        cases: defaultdict[str, list[list[Json]]] = defaultdict(list)
        for club in range(clubs):
            for case, tests in trial(f"{seed}-{trial.__name__}-{club}"):
                cases[case].append(tests)
        for case, found in sorted(cases.items()):
            marked = sum(any(test["stands_out"] for test in tests) for tests in found)
            alone = sum(any(test["p"] < LEVEL for test in tests) for tests in found)
            figures = _rate("stands_out", marked, len(found)) | _rate("alone", alone, len(found))
            yield f"{trial.__name__}: {case}", {"cases": len(found), **figures}


def _rate(name: str, count: int, cases: int) -> Figures:
    low, high = wilson_interval(count, cases)
    return {name: count, f"{name}_low_percent": 100 * low, f"{name}_high_percent": 100 * high}


def copiers(label: str) -> Outcomes:
    """Two members copy `strong` on all moves, and two on half. Each round is paired at random."""
    rng, planted = random.Random(label), dict(zip("0123", [*COPIED_SHARES] * 2, strict=True))
    members = [
        Member(name, rng.uniform(*NOISE), rng.uniform(*HONEST_SHARE_OF_STRONG))
        for name in map(str, range(COPIERS_CLUB))
    ]
    for name, case in planted.items():
        members[int(name)] = members[int(name)]._replace(strong=COPIED_SHARES[case])
    tables = []
    for _ in range(COPIERS_ROUNDS):
        order = rng.sample(members, len(members))
        tables += zip(order[::2], order[1::2], strict=True)
    tests = _tests(tables, label, COPIERS_SAMPLE)
    for name, case in planted.items():
        yield case, [tests.pop(("agreement_strong", name))]
    for member in members[len(planted) :]:
        yield "honest player", [tests["agreement_strong", member.name]]
    yield "any other test of a club", list(tests.values())


def throwers(label: str) -> Outcomes:
    """All meet once, and each has a partner for more games. Two play worse against theirs."""
    rng = random.Random(label)
    members = [Member(str(number), rng.uniform(*NOISE)) for number in range(PAIRS_CLUB)]
    tables: list[Sequence[Member]] = list(combinations(members, 2))
    cases = [*THROWERS_NOISE, *["honest pair"] * (PAIRS_CLUB // 2 - len(THROWERS_NOISE))]
    pairs = list(zip(cases, members[::2], members[1::2], strict=True))
    for case, one, other in pairs:
        tables.remove((one, other))
        partner = other._replace(noise=THROWERS_NOISE.get(case, other.noise))
        tables += [rng.sample((one, partner), 2) for _ in range(GAMES_OF_A_PAIR)]
    tests = _tests(tables, label, sample=0)
    for case, one, other in pairs:
        gains = ("gain", one.name, other.name)
        if case in THROWERS_NOISE:
            yield case, [tests.pop(gains)] if gains in tests else []
        else:
            yield case, [tests.get(gains) or tests["gain", other.name, one.name]]
    yield "any other test of a club", list(tests.values())


def _tests(tables: Sequence[Sequence[Member]], label: str, sample: int) -> dict[Subject, Json]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{number}.jsonl" for number in range(len(tables))]
        for number, members in enumerate(tables):
            game = ClubGame(members, f"{label}-{number}").play_on()
            Path(paths[number]).write_bytes(game.export())
        report = examine(paths, sample=sample)
    names = [player["identity"] for player in report["players"]]
    tests = tests_in(report["players"], report["pairs"], report["dice"])
    return {(about["kind"], *[names[n] for n in about["players"]]): test for about, test in tests}
