"""The benchmark's driver still speaks to the server. Nothing here is timed."""

import shutil

import pytest

from bench import recordings
from bench.host import host
from bench.load import drive


@pytest.mark.skipif(not shutil.which("npm"), reason="the driver needs Node")
def test_drivers_play_recorded_games_through_two_gateways_to_the_archive(monkeypatch):
    monkeypatch.setattr(recordings, "recordings", lambda: [recordings.record(0)])
    length = len(recordings.record(0).moves)
    with host(gateways=2, archive_after_seconds=0) as server:
        opening, rest = drive(server, 3, [{"moves": 5}, {"archived": True}])
        archived = list(server.folder.rglob("*.jsonl.gz"))
    assert (opening["moves"], rest["moves"]) == (3 * 5, 3 * (length - 5))
    assert rest["commits_a_move"] > 1
    # Each driver warms up with one game.
    assert len(archived) == 3 + 2
