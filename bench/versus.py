"""Fifty games at once, on our server and on boardgame.io, turn about."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bench.host import host
from bench.load import Figures, drive, drive_peer, medians

GAMES = 50
THINK_MS = 250
PACED_SECONDS = 15

OURS = {"up": (), "up --split": ("--split",)}


class Row(NamedTuple):
    label: str
    # The flags of `stoneage up`; None for the peer.
    flags: tuple[str, ...] | None
    # How our moves are sent, or where the peer keeps its games.
    way: str
    # The row that it is compared with, if that is not the peer's.
    beside: str | None = None
    accounts: bool = False
    signed: bool = False


ROWS = {
    "memory": Row("boardgame.io in memory", None, "mem"),
    "socket": Row("up by socket", (), "socket"),
    "http": Row("up by HTTP", (), "http"),
    "session": Row("up by socket, as accounts", (), "socket", beside="socket", accounts=True),
    "session-http": Row("up by HTTP, as accounts", (), "http", beside="http", accounts=True),
    "signed": Row("up by socket, signed", (), "socket", beside="socket", signed=True),
    "split": Row("up --split by socket", ("--split",), "socket"),
    "files": Row("boardgame.io on files", None, "file"),
}
PACES = {"full": "full speed", "paced": "paced"}
COMPARED = ("cpu_ms", "moves_a_second", "p50_ms", "p99_ms")


def versus(
    runs: int, rows: Collection[str] = ROWS, paces: Collection[str] = PACES
) -> Iterator[tuple[str, Figures]]:
    seen: dict[tuple[str, str], list[Figures]] = {(row, pace): [] for pace in paces for row in rows}
    for _ in range(runs):
        for (row, pace), results in seen.items():
            results.append(_measure(ROWS[row], paced=pace == "paced"))
    figures = {key: medians(results) for key, results in seen.items()}
    for (row, pace), own in figures.items():
        yield f"{ROWS[row].label}, {PACES[pace]}", own
    for (row, pace), own in figures.items():
        other = ROWS[row].beside or "memory"
        if ROWS[row].flags is not None and (peer := figures.get((other, pace))):
            ratios = {figure: own[figure] / peer[figure] for figure in COMPARED}
            yield f"{ROWS[row].label} / {ROWS[other].label}, {PACES[pace]}", ratios


def _measure(row: Row, *, paced: bool) -> Figures:
    if row.flags is None:
        return drive_peer(row.way, GAMES, THINK_MS if paced else 0)
    # At full speed: whole games, and our CPU until the last has been verified, signed and archived.
    stage = {"think_ms": THINK_MS, "seconds": PACED_SECONDS} if paced else {"archived": True}
    accounts = 4 * GAMES if row.accounts else 0
    with host(*row.flags) as server:
        (figures,) = drive(
            server, GAMES, [stage], moves_by=row.way, accounts=accounts, signed=row.signed
        )
    return figures
