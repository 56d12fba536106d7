"""schemathesis, with every check, against a real server, real games and real accounts."""

import json
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest

from tests.support.account_games import create, won_by
from tests.support.api import SEED
from tests.support.moderation import Moderator
from tests.support.people import sign_up
from tests.support.platforms import Platform
from tests.support.processes import environment
from tests.support.remote_tournaments import RemoteTournament

OPERATION = """
[[operations]]
include-operation-id = "{name}"
headers = {{ Authorization = "Bearer {bearer}" }}
"""
# No schema can say that a move is legal, a signature right, a password strong or an address real.
MAY_BE_ILLEGAL = """
checks.positive_data_acceptance.expected-statuses = ["2xx", 401, 403, 404, 409, 422, 429]
"""
# Nor that a cursor is one which the server has given out.
MAY_BE_EXPIRED = MAY_BE_ILLEGAL.replace("409", "409, 410")
WITH_A_CURSOR = ("list_results", "download_exports", "follow_feed")
BEYOND_A_SCHEMA = ("move", "give_orders", "sign_up", "recover", "set_address")
# Nor that a file is a roster, or that a tournament's settings, points and places fit together.
BEYOND_A_SCHEMA += ("preview_roster", "create_tournament", "change_settings")
BEYOND_A_SCHEMA += ("change_points", "correct_table")
# Nor at which commits of a game a decision is open, or that only a guest must give a name.
BEYOND_A_SCHEMA += ("fork_game", "sign_up_for_tournament")
# Whatever is sent as a roster is some text.
ANY_BODY = 'checks.negative_data_rejection.expected-statuses = ["2xx", "4xx"]\n'
END_SESSIONS = ("sign_out", "end_session", "erase_account")


def playing(platform):
    seats = [{"name": "Ada"}, {"bot": "random"}]
    return platform.create(seats, seed=SEED, clock={"seconds": 3600})


def waiting(platform):
    return platform.create([{}, {}], public=True)


def over(api):
    game = api.create()
    game.post("/resign", 1).raise_for_status()
    return game


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "phases",
    [
        "examples,fuzzing",
        pytest.param("examples,coverage,fuzzing,stateful", marks=pytest.mark.long),
    ],
)
def test_schemathesis_finds_no_fault(start_server, receiver, tmp_path, phases):
    server = start_server(env={"webhooks_allow_private": "true"})
    platform, games, config = Platform.of(server), {}, ""
    moderator, other, suspect = Moderator(server).person, sign_up(server), sign_up(server)
    won_by(moderator, other)
    running, ended = RemoteTournament(platform), RemoteTournament(platform)
    running.start_round()
    # Each route has games of its own, since another may end them or replace their tokens.
    for path, routes in platform.get("/openapi.json").json()["paths"].items():
        for route in routes.values():
            name, bearer = route["operationId"], platform.key
            if "/tournaments/{id}" in path:
                games[name] = [(ended if name == "cancel_tournament" else running).id]
            elif "/invitations" in path:
                games[name], bearer = [create(moderator).id], moderator.token
            elif {*chain(*route.get("security", []))} == {"session"}:
                bearer = (sign_up(server) if name in END_SESSIONS else moderator).token
                games[name] = [over(server.api).id] if "/games/" in path else None
            elif "/games/" in path and {"key": []} in route["security"]:
                games[name] = [make(platform).id for make in (playing, waiting, over)]
            elif "/games/" in path:
                make = waiting if name == "join" else playing
                game = over(server.api) if name == "rematch" else make(platform)
                games[name], bearer = [game.id], game.tokens[0]
            config += OPERATION.format(name=name, bearer=bearer)
            config += MAY_BE_ILLEGAL if name in BEYOND_A_SCHEMA else ""
            config += ANY_BODY if name == "preview_roster" else ""
            config += MAY_BE_EXPIRED if name in WITH_A_CURSOR else ""
    (tmp_path / "schemathesis.toml").write_text(config)
    given = {"receiver": receiver.url, "games": games, "player": other.name, "suspect": suspect.id}
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--checks=all", "--seed=1", "--max-examples=8", "--generation-database=none"]
    command += ["--no-color", "--request-timeout=90", "--suppress-health-check=too_slow"]
    command += [f"--phases={phases}"]
    done = subprocess.run(
        command,
        env={
            **environment(),
            "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing_hooks.py")),
            "FUZZING": json.dumps(given),
            "NO_PROXY": "127.0.0.1",
        },
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    assert {hook["url"] for hook in platform.hooks()} <= {receiver.url}
    resigned = platform.get(f"/v1/games/{games['resign'][0]}").json()["players"][0]["resigned"]
    assert resigned, "the fuzzing reached no real game"
    own_data = moderator.get("/v1/me/data").raise_for_status().json()
    assert own_data["tables"]["reports"], "the fuzzing reached no real account"
    assert "Traceback" not in server.output
