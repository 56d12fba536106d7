"""Every game ends: clocks, stand-ins and expiry."""

import time

import pytest

from stoneage.catalog import SERVICES
from stoneage.gameplay.clock_outage import GRACE_MS, OUTAGE_MS
from stoneage.history.times import parse_time
from stoneage.store.keys import keys_of
from tests.support.api import PEOPLE, SEED
from tests.support.edited_source import edited
from tests.support.waiting import until


def causes(game, by):
    return [each for each in game.commits() if each["cause"] and each["cause"]["by"] == by]


def test_the_view_carries_the_deadline_and_the_servers_time(server):
    game = server.api.create(clock={"seconds": 86_400, "bank_seconds": 60})
    clock = game.settled()["clock"]
    opened = parse_time(game.commits()[-1]["at"])
    assert parse_time(clock["deadline"]) == opened + 86_460_000
    assert opened <= parse_time(clock["now"]) <= time.time() * 1000 + 1


@pytest.mark.slow
def test_a_bot_moves_when_time_is_up_and_keeps_the_seat_after_three_misses(start_server):
    server = start_server(env={"all_away_seconds": 0})
    game = server.api.create([{"name": "Ada"}, {"bot": "random"}], clock={"seconds": 1})
    result = game.ended()["result"]
    assert len([each for each in causes(game, "clock") if "move" in each["cause"]]) == 3
    kinds = [event["type"] for event in game.events()]
    assert (kinds.count("ClockExpired"), kinds.count("StandInSeated")) == (3, 1)
    away, bot = result["scores"]
    assert away["total"] > bot["total"]
    assert (away["forfeited"], away["rank"], result["winners"]) == (True, 2, [1])


def test_when_everyone_has_missed_a_move_the_game_waits_until_one_returns(server):
    game = server.api.create(clock={"seconds": 1})
    waiting = game.view_when(lambda view: view["all_away"])
    assert [player["misses"] for player in waiting["players"]] == [1, 1]
    assert waiting["clock"]["deadline"] is None
    receipt = game.post("/return", 1 - waiting["decision"]["seat"]).raise_for_status().json()
    back = game.view(at=receipt["seq"])
    assert (back["seq"], back["decision"]) == (waiting["seq"] + 1, waiting["decision"])
    assert (back["all_away"], back["clock"]["deadline"] is None) == (False, False)
    game.post("/resign", 0)


@pytest.mark.slow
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
    fleet.env["all_away_seconds"] = 0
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
def test_an_outage_moves_deadlines_by_its_length_and_expires_no_game(start_server):
    limit = 8
    server = start_server(env={"idle_seconds": limit, "start_within_seconds": limit})
    game = server.api.create(clock={"seconds": 600})
    before = game.settled()
    time.sleep(GRACE_MS / 1000 + 4)  # Time that the player uses, and must not get back.
    others = [server.api.create(PEOPLE), server.api.create([{"name": "Ada"}, {}])]
    down_ms = time.time() * 1000
    server.stop()
    time.sleep(limit)  # The outage itself.
    back_ms = time.time() * 1000
    api = server.start().api
    for each in (game, *others):
        each.api = api
    after = game.view_when(lambda view: view["seq"] > before["seq"])
    extension = game.commits()[-1]
    moved = parse_time(after["clock"]["deadline"]) - parse_time(before["clock"]["deadline"])
    assert after["decision"] == before["decision"]
    assert extension["events"] == [{"type": "ClockExtended", "ms": moved}]
    longest_outage = parse_time(extension["at"]) - down_ms + OUTAGE_MS
    assert limit * 1000 <= moved - GRACE_MS <= longest_outage
    for each in others:
        each.ended()
        assert parse_time(each.commits()[-1]["at"]) > back_ms + limit * 1000 / 4


@pytest.mark.slow
@pytest.mark.parametrize("days", [15, -15])
def test_a_jump_of_the_machines_clock_counts_as_an_outage(
    start_server, tmp_path, monkeypatch, stoneage, saved, days
):
    offset = tmp_path / "offset"

    def jump(to_days):
        offset.with_suffix(".new").write_text(str(to_days * 86_400_000))
        offset.with_suffix(".new").replace(offset)

    jump(0)
    now = "time.time_ns() // 1_000_000"
    edit = ("shared/stoneage/runtime/context.py", now, f"{now} + int(open({str(offset)!r}).read())")
    monkeypatch.setenv("PYTHONPATH", edited(tmp_path, edit))
    server = start_server()
    timed, untimed = server.api.create(clock={"seconds": 600}), server.api.create()
    waiting = server.api.create([{"name": "Ada"}, {}])
    with server.redis() as redis:
        until(lambda: redis.exists(keys_of(0).sweep_times))
    for to_days in (days, 0):
        seen = timed.settled()["seq"]
        jump(to_days)
        timed.view_when(lambda view, seen=seen: view["seq"] > seen)
        for game in (timed, untimed):
            game.move(*game.turn()).raise_for_status()
    left_ms = parse_time(timed.settled()["clock"]["deadline"]) - time.time() * 1000
    assert 540_000 < left_ms <= 600_000
    assert "ClockExpired" not in [event["type"] for event in timed.events()]
    assert [each.view()["status"] for each in (untimed, waiting)] == ["playing", "waiting"]
    for game in (timed, untimed):
        assert stoneage("verify", saved(game.get("/export").content)).status == 0


def test_games_that_never_start_or_that_everyone_has_left_expire(start_server):
    server = start_server(env={"start_within_seconds": 1, "idle_seconds": 1})
    waiting = server.api.create([{"name": "Ada"}, {}], public=True)
    left = server.api.create(PEOPLE)
    assert [game.ended()["abort_reason"] for game in (waiting, left)] == [
        "never_started",
        "abandoned",
    ]
    assert server.api.get("/v1/lobby").json() == {"games": [], "next": None}


@pytest.mark.slow
def test_a_player_who_walks_away_from_a_game_with_no_clock_loses_it(start_server):
    game = start_server(env={"idle_seconds": 5}).api.create(PEOPLE)
    gone = game.play(stop=lambda view: view["phase"] == "resolution")["decision"]["seat"]
    result = game.ended()["result"]
    assert (result["reason"], result["winners"]) == ("abandonment", [1 - gone])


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
    assert "ClockExtended" in [event["type"] for event in game.events()]
