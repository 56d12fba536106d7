"""Fifty games at once, on our server and on boardgame.io, turn about."""

from collections.abc import Iterator

from bench.host import host
from bench.load import Figures, drive, drive_peer, medians

GAMES = 50
THINK_MS = 250
PACED_SECONDS = 15

OURS = {"up": (), "up --split": ("--split",)}
PEERS = {"boardgame.io in memory": "mem", "boardgame.io on files": "file"}


def versus(runs: int) -> Iterator[tuple[str, Figures]]:
    seen: dict[str, list[Figures]] = {}
    for _ in range(runs):
        for name, store in PEERS.items():
            seen.setdefault(f"{name}, full speed", []).append(drive_peer(store, GAMES, 0))
            seen.setdefault(f"{name}, paced", []).append(drive_peer(store, GAMES, THINK_MS))
        for name, flags in OURS.items():
            # Whole games, and our CPU until the last has been verified, signed and archived.
            full, paced = {"archived": True}, {"think_ms": THINK_MS, "seconds": PACED_SECONDS}
            for pace, stage in (("full speed", full), ("paced", paced)):
                with host(*flags) as server:
                    seen.setdefault(f"{name}, {pace}", []).extend(drive(server, GAMES, [stage]))
    for name, results in seen.items():
        yield name, medians(results)
