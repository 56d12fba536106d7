"""What it costs the server to read one archived game again and again."""

import json
from collections.abc import Iterator
from statistics import median

from bench import midgame, recordings
from bench.host import Host, host
from bench.load import Figures

# These make the game about 1,600 commits long.
IDLE_MOVES = 1_140
READS = 1_000
ROUTES = ("", "/moves", "?at=800", "/luck", "/events", "/export")


def archived(runs: int) -> Iterator[tuple[str, Figures]]:
    script = recordings.script(0, idle_moves=IDLE_MOVES)
    with host(archive_after_seconds=0, requests_per_minute=1_000_000) as server:
        (loaded,) = midgame.load(server, [(script, json.loads(script)["moves"])])
        server.await_archive()
        path, tokens = f"/v1/games/{loaded['id']}", [seat["token"] for seat in loaded["seats"]]
        yield f"first GET of {loaded['seq']} commits", {"cpu_ms": _cpu_ms(server, path, tokens, 1)}
        for route in ROUTES:
            costs = [_cpu_ms(server, path + route, tokens, READS) for _ in range(runs)]
            yield f"repeated GET /v1/games/ID{route}", {"cpu_ms": median(costs)}


def _cpu_ms(server: Host, path: str, tokens: list[str], reads: int) -> float:
    """The seats take turns with a spectator."""
    headers = [{}, *[{"Authorization": f"Bearer {token}"} for token in tokens]]
    before = server.cpu_seconds()
    for number in range(reads):
        server.server.api.get(path, headers=headers[number % len(headers)]).raise_for_status()
    return (server.cpu_seconds() - before) * 1000 / reads
