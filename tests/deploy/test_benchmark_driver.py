"""The benchmark's driver still speaks to the server. Nothing here is timed."""

import shutil

import pytest

from bench import midgame
from bench.host import host
from bench.load import drive
from bench.recordings import record
from stoneage.store.keys import keys_of
from tests.support.prerequisites import missing


@pytest.mark.long
def test_drivers_play_recorded_games_through_two_gateways_to_the_archive():
    if not shutil.which("npm"):
        missing("the driver needs Node")
    moves = sum(len(record(number).answers) for number in range(4))
    with host(gateways=2, archive_after_seconds=0) as server:
        opening, rest = drive(server, 4, [{"moves": 5}, {"archived": True}])
        archived = list(server.folder.rglob("*.jsonl.gz"))
    assert (opening["moves"], rest["moves"]) == (4 * 5, moves - 4 * 5)
    assert rest["commits_a_move"] > 1
    # Each driver warms up with one game.
    assert len(archived) == 4 + 2


@pytest.mark.long
@pytest.mark.parametrize("way", ["socket", "http"])
def test_a_driver_plays_as_accounts_by_session(way):
    if not shutil.which("npm"):
        missing("the driver needs Node")
    with host() as server:
        (figures,) = drive(server, 2, [{"moves": 5}], most_moves=30, moves_by=way, accounts=5)
        seats_of_accounts = server.redis.zcard(keys_of(0).seated)
    assert figures["moves"] == 2 * 5
    # The driver warms up with one game.
    assert seats_of_accounts == 4 * (2 + 1)


@pytest.mark.long
def test_a_driver_signs_every_move():
    if not shutil.which("npm"):
        missing("the driver needs Node")
    with host() as server:
        list(drive(server, 1, [{"moves": 5}], most_moves=30, signed=True))
        feed = [str(entry) for entry in server.redis.xrange(keys_of(0).feed)]
    assert {'"signature"' in entry for entry in feed if '"move"' in entry} == {True}


@pytest.mark.long
def test_a_driver_takes_over_games_in_mid_play_on_two_partitions_and_moves_by_http():
    if not shutil.which("npm"):
        missing("the driver needs Node")
    with host(partitions=2) as server:
        stages = [{"more": 3, "scatter": 20, "moves": 4}]
        (figures,) = drive(server, 0, stages, most_moves=30, moves_by="http")
    assert figures["moves"] == 3 * 4
    assert figures["commits_a_move"] >= 1


@pytest.mark.long
def test_a_driver_opens_a_socket_again_that_was_turned_away_and_counts_it(monkeypatch):
    if not shutil.which("npm"):
        missing("the driver needs Node")
    load = midgame.load

    def load_and_stall(server, games):
        loaded = load(server, games)
        # Longer than a gateway waits for Redis.
        server.redis.client_pause(8000)
        return loaded

    stage = {"more": 1, "scatter": 20, "moves": 2}
    with host() as server:
        driven = drive(server, 0, [stage, stage], most_moves=30)
        assert next(driven)["reconnects_so_far"] == 0
        monkeypatch.setattr(midgame, "load", load_and_stall)
        (figures,) = driven
    assert figures["moves"] == 2 * 2
    assert figures["reconnects_so_far"] >= 4
