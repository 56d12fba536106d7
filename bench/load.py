"""Putting load on our server or on the peer. Both drivers are Node processes of their own."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from bench import recordings
from bench.host import Host

HERE = Path(__file__).parent
Figures = dict[str, Any]


def drive(host: Host, games: int, stages: Sequence[Figures]) -> Iterator[Figures]:
    """Yields each stage's figures while its games are still open. driver.js reads the stages."""
    _install()
    plan = {"url": host.server.url, "games": games, "stages": stages}
    plan["recordings"] = str(recordings.save(host.folder))
    command = ["node", str(HERE / "driver.js"), json.dumps(plan)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        assert node.stdin is not None and node.stdout is not None
        for stage in stages:
            if not node.stdout.readline():
                raise RuntimeError(
                    f"the driver failed; the server said:\n{host.server.output[-2000:]}"
                )
            before = host.cpu_seconds()
            print(file=node.stdin, flush=True)
            done = json.loads(node.stdout.readline())
            if stage.get("archived"):
                host.await_archive()
            yield {
                "cpu_ms": (host.cpu_seconds() - before) * 1000 / done["moves"],
                "moves_a_second": done["moves"] / done["seconds"],
                "p50_ms": done["p50"],
                "p99_ms": done["p99"],
                "moves": done["moves"],
                "retries": done["retries"],
            }
            print(file=node.stdin, flush=True)


def drive_peer(store: str, games: int, think_ms: int) -> Figures:
    _install()
    command = ["node", str(HERE / "peer/bench.js"), store, str(games), str(think_ms)]
    done = json.loads(subprocess.check_output(command, timeout=300))
    return {
        "cpu_ms": done["srvCpuMs"],
        "moves_a_second": done["mps"],
        "p50_ms": done["p50"],
        "p99_ms": done["p99"],
        "moves": done["moves"],
    }


@cache
def _install() -> None:
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent"], cwd=HERE, check=True)
