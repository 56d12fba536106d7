"""Reading history back: `rebuild` beside pyeventsourcing, then `verify` and `simulate`."""

import json
import re
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from bench.host import host
from bench.load import Figures, drive
from bench.recordings import Recording, record
from stoneage.history.commit import canonical
from tests.support.processes import COLD, stoneage

REBUILT_GAMES = 100
RECORDED_GAMES = 50
VERIFIED_COPIES = 8


class Tally(Aggregate):
    """The peer replays our very events, but only counts them: it runs no rules."""

    def __init__(self) -> None:
        self.events = 0

    @event("Happened")
    def happen(self, fact: dict[str, Any]) -> None:
        self.events += 1


def replays(runs: int) -> Iterator[tuple[str, Figures]]:
    with host(archive_after_seconds=3600) as server:
        list(drive(server, REBUILT_GAMES, [{}]))
        peer = _stored_in_sqlite(server.folder)
        ours, theirs = [], []
        for _ in range(runs):
            said = server.server.command("rebuild").stdout
            found = re.search(r"from (\d+) events.* in ([\d.]+) s", said)
            assert found is not None, said
            ours.append(int(found[1]) / float(found[2]))
            theirs.append(_replay(*peer))
    yield "rebuild", {"events_a_second": median(ours)}
    yield "pyeventsourcing from SQLite", {"events_a_second": median(theirs)}
    signed = [record(number, signed=True) for number in range(RECORDED_GAMES)]
    for name, recorded in (("verify", recordings()), ("verify, every move signed", signed)):
        yield name, {"games_a_second": median(_verify(recorded) for _ in range(runs))}
    for level, games in (("greedy", 400), ("strong", 8)):
        words = ("simulate", "--bots", ",".join([level] * 4), "--games", games, "--json")
        rates = [json.loads(stoneage(*words).stdout)["games_per_second"] for _ in range(runs)]
        yield f"simulate, four {level}", {"games_a_second": median(rates)}


@cache
def recordings() -> list[Recording]:
    return [record(number) for number in range(RECORDED_GAMES)]


def _stored_in_sqlite(folder: Path) -> tuple[Any, list[Any]]:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "db")}
    application: Any = Application(env=settings)
    ids = []
    for recording in recordings():
        tally = Tally()
        for step in recording.steps:
            for fact in json.loads(canonical(step.events)):
                tally.happen(fact)
        application.save(tally)
        ids.append(tally.id)
    return application, ids


def _replay(application: Any, ids: list[Any]) -> float:
    began = time.perf_counter()
    events: int = sum(application.repository.get(each).events for each in ids)
    return events / (time.perf_counter() - began)


def _verify(recorded: list[Recording]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        games = recorded * VERIFIED_COPIES
        for number, game in enumerate(games):
            lines = b"\n".join(step.entry.commit for step in game.steps)
            Path(folder, f"{number}.jsonl").write_bytes(lines)
        began = time.perf_counter()
        stoneage("verify", folder, program=COLD).check_returncode()
        return len(games) / (time.perf_counter() - began)
