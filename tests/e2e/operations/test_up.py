"""`stoneage up` and `demo`, as a person at a terminal meets them."""

import json
import signal
import socket

import psutil
import pytest

from stoneage.catalog import SERVICES
from tests.support.api import SEED, problem
from tests.support.processes import COLD, STONEAGE, stoneage
from tests.support.waiting import until


def family(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def gone(processes):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return until(lambda: not any(map(alive, processes)), "every process to end")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_however_it_ends_nothing_is_left_running_and_no_move_is_lost(start_server, how):
    server = start_server(program=COLD if how == signal.SIGINT else (STONEAGE,))
    game = server.api.create([{"name": "Ada"}, {"bot": "strong"}], seed=SEED)
    game.play(stop=lambda view: view["round"] == 2)
    seat, body = game.turn()
    receipt, children = game.move(seat, body).json(), family(server)
    assert server.stop(how) == (0 if how == signal.SIGINT else -how)
    assert gone(children)
    assert "Traceback" not in server.output

    server.program = (STONEAGE,)
    game.api = server.start().api
    assert game.move(seat, body).json() == receipt
    assert game.play(stop=lambda view: view["round"] == 3)["round"] == 3


@pytest.mark.slow
def test_the_embedded_redis_is_started_again_if_it_dies(start_server):
    server = start_server()
    game = server.api.create(seed=SEED)
    seat, body = game.turn()
    with server.redis() as redis:
        dying = psutil.Process(redis.info("server")["process_id"])
    assert dying in family(server)
    dying.suspend()
    away = game.get()
    assert (problem(away), away.headers["retry-after"]) == ((503, "unavailable"), "1")
    assert server.api.get("/healthz").status_code == 200
    dying.kill()
    assert game.move(seat, body).status_code == 200


@pytest.mark.slow
def test_split_gives_each_service_a_process_and_stops_them_all(start_server):
    server = start_server("--split")
    children = family(server)
    named = [
        words[words.index("run") + 1] for each in children if "run" in (words := each.cmdline())
    ]
    assert sorted(named) == sorted(SERVICES)
    assert server.api.create([{"bot": "greedy"}] * 2).ended()["status"] == "finished"
    assert server.stop(signal.SIGINT) == 0
    assert gone(children)


def one_line(result):
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), result
    return result.stderr


def test_a_taken_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in one_line(stoneage("up", "--port", port, "--data", tmp_path))


def test_an_unreachable_redis_gets_one_clear_line_without_its_password(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"redis://:hunter2@127.0.0.1:{silent.getsockname()[1]}"
        said = one_line(stoneage("up", "--port", 0, "--redis-url", url, "--data", tmp_path))
    assert "cannot reach Redis at 127.0.0.1" in said
    assert "hunter2" not in said


def test_an_unwritable_folder_and_a_bad_setting_each_get_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write" in one_line(stoneage("up", "--port", 0, "--data", tmp_path / "file/data"))
    assert "STONEAGE_IDLE_SECONDS" in one_line(stoneage("up", env={"idle_seconds": "soon"}))


@pytest.mark.slow
def test_demo_tells_a_game_saves_its_export_and_repeats_with_its_seed(tmp_path):
    games = []
    for out in (tmp_path / "a.jsonl", tmp_path / "b.jsonl"):
        told = stoneage("demo", "--players", 3, "--seed", SEED, "--out", out)
        assert told.returncode == 0, told.stderr
        assert "Round 1\n" in told.stdout and "wins" in told.stdout
        games.append([json.loads(line).get("events") for line in out.read_text().splitlines()])
    assert games[0] == games[1]
    assert stoneage("verify", out).returncode == 0


@pytest.mark.slow
def test_demo_plays_by_house_rules(tmp_path):
    out, rules = tmp_path / "game.jsonl", ("starvation_per_food=2", "starting_points=-3,0")
    told = stoneage("demo", "--players", 2, "--house-rules", *rules, "--out", out)
    assert told.returncode == 0, told.stderr
    assert "House rule: Starving costs 2 points" in told.stdout
    (findings,) = json.loads(stoneage("verify", "--json", out, check=True).stdout)["files"]
    assert findings["house_rules"] == {"starvation_per_food": 2, "starting_points": [-3, 0]}


@pytest.mark.parametrize("words", [("rebuild",), ("erase-name", "Ada"), ("abort", "0-" + "a" * 24)])
def test_a_mistyped_folder_does_not_pass_for_an_empty_server(tmp_path, words):
    assert "holds no server's data" in one_line(stoneage(*words, "--data", tmp_path / "typo"))
