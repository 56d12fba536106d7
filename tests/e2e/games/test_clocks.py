"""Every game ends: clocks, stand-ins and expiry."""

import time

import pytest

from stoneage.catalog import SERVICES
from stoneage.gameplay.clock_outage import OUTAGE_MS
from stoneage.history.times import parse_time
from tests.support.api import PEOPLE, SEED
from tests.support.waiting import until


def causes(game, by):
    return [each for each in game.commits() if each["cause"] and each["cause"]["by"] == by]


def test_the_view_carries_the_deadline_and_the_servers_time(server):
    game = server.api.create(clock={"seconds": 86_400, "bank_seconds": 60})
    clock = game.settled()["clock"]
    opened = parse_time(game.commits()[-1]["at"])
    assert parse_time(clock["deadline"]) == opened + 86_460_000
    assert opened <= parse_time(clock["now"]) <= time.time() * 1000 + 1


def test_a_bot_moves_when_time_is_up_and_keeps_the_seat_after_three_misses(server):
    game = server.api.create([{"name": "Ada"}, {"bot": "random"}], clock={"seconds": 1})
    result = game.ended()["result"]
    assert len([each for each in causes(game, "clock") if "move" in each["cause"]]) == 3
    kinds = [event["type"] for event in game.events()]
    assert (kinds.count("ClockExpired"), kinds.count("StandInSeated")) == (3, 1)
    away, bot = result["scores"]
    assert away["total"] > bot["total"]
    assert (away["forfeited"], away["rank"], result["winners"]) == (True, 2, [1])


def test_a_player_who_returns_takes_the_seat_back(server):
    game = server.api.create(seed=SEED, clock={"seconds": 1})

    def ben_plays_while_ada_is_away():
        view = game.view(after=max(0, game.seq - 1))
        if view["players"][0]["stand_in"]:
            return True
        listed = game.get("/moves", 1).json()
        if listed["moves"]:
            game.move(1, {"decision": listed["decision"], "move": listed["moves"][0]})
        return False

    until(ben_plays_while_ada_is_away)
    receipt = game.post("/return", 0).raise_for_status().json()
    ada = game.view(at=receipt["seq"])["players"][0]
    assert (ada["stand_in"], ada["misses"]) == (False, 0)
    assert game.commits()[receipt["seq"] - 1]["cause"]["action"] == "return"
    game.post("/resign", 0)


@pytest.mark.slow
def test_a_clock_fires_once_however_many_copies_run(fleet):
    fleet.start(*set(SERVICES) - {"webhooks", "audit"}, "table.2", "bots.2")
    games = [fleet.api.create(clock={"seconds": 1}) for _ in range(3)]
    for game in games:
        assert game.ended()["result"]["winners"] == []
        commits = game.commits()
        fired = [each for each in causes(game, "clock") if "move" in each["cause"]]
        assert sorted(each["cause"]["seat"] for each in fired) == [0, 0, 0, 1, 1, 1]
        for commit in fired:
            assert parse_time(commit["at"]) - parse_time(commits[commit["seq"] - 2]["at"]) >= 1000


@pytest.mark.slow
def test_after_an_outage_open_clocks_start_afresh(start_server):
    server = start_server()
    game = server.api.create(clock={"seconds": 600})
    before = game.settled()
    server.stop()
    time.sleep(OUTAGE_MS / 1000)  # The outage itself.
    back_ms = time.time() * 1000
    game.api = server.start().api
    after = game.view_when(lambda view: parse_time(view["clock"]["deadline"]) > back_ms + 600_000)
    assert after["decision"] == before["decision"]
    assert game.events()[-1] == {"type": "ClockRestarted"}


def test_games_that_never_start_or_that_everyone_has_left_expire(start_server):
    server = start_server(env={"start_within_seconds": 1, "idle_seconds": 1})
    waiting = server.api.create([{"name": "Ada"}, {}], public=True)
    left = server.api.create(PEOPLE)
    assert [game.ended()["abort_reason"] for game in (waiting, left)] == [
        "never_started",
        "abandoned",
    ]
    assert server.api.get("/v1/lobby").json() == {"games": []}


@pytest.mark.slow
def test_a_move_that_an_outage_held_up_costs_no_bank(fleet):
    fleet.start("gateway", "table", "placement", "projection")
    game = fleet.api.create(clock={"seconds": 1, "bank_seconds": 600})
    seat, body = game.turn()
    fleet.services["placement"].stop()
    assert game.post("/moves", seat, body).status_code == 202
    fleet.start("placement")
    game.move(seat, body)
    assert game.settled()["clock"]["banks_ms"][seat] > 599_000
    assert "ClockRestarted" in [event["type"] for event in game.events()]
