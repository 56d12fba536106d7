"""`stoneage simulate`, run as a user runs it."""

import json
import os
import pty
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from stoneage.bots import tournament
from tests.support.processes import STONEAGE, stoneage

COMMAND = [STONEAGE, "simulate"]
DOCS = Path(__file__).parents[3] / "docs" / "bots.md"
MINE = """
import json, os, random, sys, time
print("chatter on import")
number = 3

def any_move(view, moves):
    assert json.loads(json.dumps([view, moves])) == [view, moves]
    print("chatter")
    view["players"][0]["goods"].clear()
    view["decision"].clear()
    return random.choice(moves)

def witness(view, moves):
    with open("seats", "a") as seats:
        print(view["commitment"], view["decision"]["seat"], file=seats)
    return moves[-1]

def raises(view, moves):
    raise KeyError if view["round"] > 1 else ValueError("\\x1b[2Jno idea")

def exits(view, moves):
    sys.exit(3)

def mumbles(view, moves):
    return "forest"

def cheats(view, moves):
    return {"type": "place", "spot": "forest", "people": 99}

def dies(view, moves):
    os._exit(1)

def hangs(view, moves):
    print("stuck", flush=True)
    time.sleep(600)
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)

    def run(words, **options):
        return stoneage("simulate", *words.split(), **options)

    return run


def results(done):
    """The report without its timings."""
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report.pop("games_per_second") > 0
    assert all(bot.pop("cpu_ms_per_move") >= 0 for bot in report["bots"])
    return report


@pytest.mark.slow
def test_the_json_lists_the_bots_in_the_order_given(simulate):
    done = simulate("--bots random,greedy,random --games 20 --seed AB --json")
    report = results(done)
    assert [(bot["name"], bot["wins"]) for bot in report["bots"]] == [
        ("random", 0), ("greedy", 20), ("random", 0),
    ]  # fmt: skip
    greedy = report["bots"][1]
    assert (
        greedy["mean_score_interval"][0] < greedy["mean_score"] < greedy["mean_score_interval"][1]
    )
    assert greedy["mean_score"] == report["mean_winning_score"]
    assert (report["games"], report["seed"]) == (20, "ab")
    assert done.stderr.splitlines() == [f"played {n} of 20" for n in range(2, 21, 2)]


@pytest.mark.slow
def test_a_seed_gives_the_same_games_on_any_number_of_processes(simulate):
    games = "--bots strong,mine:any_move,greedy,random --games 2 --json"
    alone = results(
        simulate(f"{games} --seed 1 --jobs 1", program=["env", "PYTHONHASHSEED=1", STONEAGE])
    )
    assert (
        results(
            simulate(f"{games} --seed 1 --jobs 2", program=["env", "PYTHONHASHSEED=2", STONEAGE])
        )
        == alone
    )
    assert not any(bot["faults"] for bot in alone["bots"])


def test_without_a_seed_it_draws_one_and_tells_it(simulate):
    games = "--bots greedy,greedy --games 4 --jobs 1 --json"
    first = results(simulate(games))
    assert results(simulate(games))["bots"] != first["bots"]
    assert results(simulate(f"{games} --seed {first['seed']}")) == first


def test_seats_rotate(simulate, tmp_path):
    simulate("--bots mine:witness,greedy,greedy --games 6 --seed 1 --jobs 1")
    seats = dict(line.split() for line in (tmp_path / "seats").read_text().splitlines())
    assert list(seats.values()) == list("012012")


def test_the_table_shows_rates_with_their_intervals(simulate):
    table = simulate("--bots greedy,random --games 10 --seed 1 --jobs 1").stdout
    assert re.search(r"greedy +10 +100\.0% \(72\.2% to 100\.0%\)", table)
    assert "Seed: 1\n" in table
    assert "Games: 1," in simulate("--bots greedy,random --games 1").stdout


@pytest.mark.slow
def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command = [*COMMAND, "--bots", "greedy,random", "--games", "4", "--jobs", "1"]
    env, shown = {"TERM": "xterm", "PATH": os.defpath}, b""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs, env=env):
        os.close(theirs)
        with suppress(OSError):  # How Linux tells that the other end has closed.
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert b"Playing" in shown
    assert b"100%" in shown


@pytest.mark.parametrize(
    ("function", "told"),
    [
        ("raises", r"ValueError: \x1b[2Jno idea (mine.py, line"),
        ("exits", "SystemExit: 3"),
        ("mumbles", "'forest' is not a move"),
        ("cheats", "is not one of the legal moves"),
    ],
)
def test_a_failing_bot_gets_legal_moves_and_its_fault_is_reported(simulate, function, told):
    done = simulate(f"--bots greedy,mine:{function} --games 2 --seed 1 --jobs 1 --json")
    greedy, mine = results(done)["bots"]
    assert (greedy["wins"], greedy["faults"]) == (2, 0)
    assert mine["faults"] > 50
    assert told in mine["first_fault"]
    assert mine["first_fault"] in done.stderr
    assert "\x1b" not in done.stderr


def test_a_bot_that_kills_its_process_ends_the_run_with_one_line(simulate):
    done = simulate("--bots greedy,mine:dies --games 4 --jobs 2")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("stoneage: a process died while a bot was playing\n")


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
@pytest.mark.slow
def test_no_worker_outlives_a_stopped_run(simulate, tmp_path, sent, status):
    command = [*COMMAND, "--bots", "mine:hangs,greedy", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert any("stuck" in line for line in run.stderr)
        assert len(psutil.Process(run.pid).children()) >= 2
        run.send_signal(sent)
        # Every worker holds the pipe, so it ends only when all of them have.
        assert "Traceback" not in run.stderr.read()
    assert run.returncode == status


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--bots greedy", "2 to 4 bots"),
        ("--bots greedy,greedy,greedy,greedy,greedy", "2 to 4 bots"),
        ("--bots greedy,clever", "no bot 'clever': give random, greedy, strong"),
        ("--bots greedy,missing:play", "No module named 'missing'"),
        ("--bots greedy,mine:missing", "has no attribute 'missing'"),
        ("--bots greedy,mine:number", "is not a function"),
        ("--bots greedy,greedy --games 0", "--games takes"),
        ("--bots greedy,greedy --jobs 0", "--jobs takes"),
        ("--bots greedy,greedy --seed xyz", "hex digits"),
    ],
)
def test_bad_usage_is_named(simulate, words, told):
    done = simulate(words)
    assert (done.returncode, done.stdout) == (2, "")
    assert told in done.stderr.splitlines()[-1]


@pytest.mark.slow
def test_the_bot_in_the_docs_plays_without_a_fault(simulate, tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "mybot.py").write_text(example)
    mine, _ = results(simulate("--bots mybot:play,random --games 4 --seed 1 --json"))["bots"]
    assert (mine["wins"], mine["faults"]) == (4, 0)


def test_intervals_match_worked_examples():
    assert tournament.wilson_interval(50, 100) == (0.4038, 0.5962)
    assert tournament.wilson_interval(0, 10) == (0, 0.2775)
    mean = tournament.Mean()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        mean.add(value)
    assert mean.report("x") == {"x": 5, "x_interval": (3.52, 6.48)}
