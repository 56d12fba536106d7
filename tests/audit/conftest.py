"""Running a `stoneage` command that needs no server in this process, which is quick."""

from typing import NamedTuple

import pytest

from stoneage.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def stoneage(capsys):
    def run(*words):
        return Ran(main([str(word) for word in words]), *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes bytes to a file of that name, and returns its path."""

    def save(data, name="game.jsonl"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return path

    return save
