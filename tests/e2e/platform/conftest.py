import subprocess
from contextlib import ExitStack

import pytest

from tests.support.paths import ROOT
from tests.support.processes import environment


@pytest.fixture
def run(tmp_path):
    """Starts a program for the length of a test, and gives a way to read what it has printed."""
    with ExitStack() as stack:

        def start(*command, **variables):
            log = tmp_path / f"{len(list(tmp_path.glob('*.log')))}.log"
            with log.open("wb") as file:
                env = environment() | {"NO_PROXY": "127.0.0.1"} | variables
                process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=file, stderr=file)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return log.read_text

        yield start
