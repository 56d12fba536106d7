"""A server whose log cannot be written plays and archives, and one that cannot go on ends."""

import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support.api import Api
from tests.support.archiving import AT_ONCE, resigned
from tests.support.processes import STONEAGE, Server, environment, stoneage
from tests.support.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.slow

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has it")


@pytest.mark.parametrize(
    ("redirection", "flags"),
    [
        pytest.param(">/dev/full 2>&1", ["--split"], marks=[needs_dev_full, pytest.mark.long]),
        pytest.param("", [], id="a closed pipe"),
        (">&- 2>&-", []),
    ],
)
def test_games_are_played_and_archived_with_no_log(tmp_path, redirection, flags):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server, url = Server(tmp_path), f"http://127.0.0.1:{port}"
    words = [STONEAGE, "up", "--port", str(port), "--data", server.data, *flags]
    process = subprocess.Popen(
        ["/bin/sh", "-c", f'exec "$@" {redirection}', "sh", *words],
        env=environment(**AT_ONCE, log_moves=True),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    process.stdout.close()

    def ready():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/readyz", trust_env=False).status_code == 200

    try:
        until(ready)
        server.api = Api(url)
        for _ in range(2):
            game = resigned(server)
            until(lambda game=game: list(server.data.glob(f"archive/*/{game.id}.jsonl.gz")))
        process.terminate()
        assert process.wait(PATIENCE_SECONDS) == 0
    finally:
        process.kill()


BROKEN_SERVER = """
import asyncio, sys, uvicorn
from stoneage.cli.main import main

async def main_loop(self):
    await asyncio.sleep(0.1)
    raise OSError("broken")

uvicorn.Server.main_loop = main_loop
sys.exit(main())
"""


def test_a_gateway_whose_http_server_dies_ends_the_process(tmp_path):
    program = (sys.executable, "-P", "-c", BROKEN_SERVER)
    done = stoneage("run", "gateway", "--port", 0, "--data", tmp_path, program=program)
    assert done.returncode == 1
    assert "OSError: broken" in done.stderr
    assert done.stderr.splitlines()[-1] == "stoneage: the gateway's HTTP server has ended"
