"""`stoneage status`, against servers in good health and bad."""

import json

import pytest
import redis

from stoneage.catalog import SERVICES
from stoneage.history.formats import FORMAT
from stoneage.runtime.context import now_ms
from stoneage.store.deployment import registry
from stoneage.store.keys import keys_of
from tests.support.api import SEED
from tests.support.operating import BOTS, one_line_failure, settings_of, status
from tests.support.processes import stoneage
from tests.support.waiting import until

KEYS = keys_of(0)


@pytest.mark.slow
def test_a_game_that_waits_on_a_service_is_stuck_and_one_that_waits_on_a_person_is_not(fleet):
    fleet.start("gateway", "table", "placement", "projection")
    fleet.api.create(clock={"seconds": 300}).settled()
    fleet.api.create([{"name": "Ada"}, {}])
    of_bots, placed = fleet.api.create(BOTS), fleet.api.create()
    while placed.view_when(lambda view: view["decision"] or view["phase"] != "placement")[
        "decision"
    ]:
        placed.move(*placed.turn()).raise_for_status()

    def with_both_stuck():
        found = status(fleet.env, "--stuck-after", 1)
        return found["stuck_games"]["count"] >= 2 and found

    found = until(with_both_stuck)
    waits = {each["game"]: each["waits_on"] for each in found["stuck_games"]["listed"]}
    assert waits == {of_bots.id: "bots", placed.id: "resolution"}
    services = {each.pop("name"): each for each in found["services"]}
    assert services["placement"] == {"copies": 1, "lag": 0}
    assert services["resolution"]["copies"] == 0
    assert services["resolution"]["lag"] >= 1
    assert (found["healthy"], found["games"]) == (False, 4)
    rows = [
        line.split()[:2]
        for line in stoneage("status", "--stuck-after", 1, env=fleet.env).stdout.splitlines()
    ]
    assert ["resolution", "down"] in rows
    assert [placed.id, "resolution"] in rows
    assert status(fleet.env, "--stuck-after", 3600)["stuck_games"]["count"] == 0

    with redis.Redis.from_url(fleet.redis_url) as client:
        client.xadd(KEYS.log(placed.id), {"commit": "torn"}, id="999-0")
    listed = status(fleet.env, "--stuck-after", 1)["stuck_games"]["listed"]
    assert [each["waits_on"] for each in listed if each["game"] == placed.id] == [None]


@pytest.mark.slow
def test_a_dead_letter_is_retried_once_its_cause_is_mended(start_server):
    server = start_server()
    env, client = settings_of(server), server.redis()
    game = server.api.create()
    seat, body = game.turn()
    healthy = status(env)
    assert healthy["healthy"]
    assert [(each["name"], each["copies"]) for each in healthy["services"]] == [
        (name, 1) for name in SERVICES
    ]

    # With no hash in the entry, the service must read the log, which is not a stream just now.
    client.rename(KEYS.log(game.id), "aside")
    client.set(KEYS.log(game.id), "spoilt")
    move = json.dumps({"by": "player", "seat": seat, **body})
    client.xadd(KEYS.inbox("placement"), {"game": game.id, "request": move})
    until(lambda: client.xlen(KEYS.dead))
    client.rename("aside", KEYS.log(game.id))
    (letter,) = status(env)["dead_letters"]["listed"]
    assert (letter["service"], letter["game"]) == ("placement", game.id)
    assert "WRONGTYPE" in letter["error"]

    assert server.command("status", "--retry", letter["id"]).stdout == "Sent 1 dead letter again.\n"
    game.view_when(lambda view: view["spots"])
    assert status(env)["healthy"]
    assert "no dead letter" in one_line_failure(server.command("status", "--retry", letter["id"]))


@pytest.mark.slow
def test_dead_letters_show_no_secret_and_no_control_character(start_server):
    server = start_server()
    env, client = settings_of(server), server.redis()
    game, later = server.api.create(), now_ms() + 3_600_000
    requests = [
        {"type": "create", "seats": [], "seed": SEED, "record": {"name:0": "Zelda"}},
        {"type": "join", "seat": 9, "name": "Zelda", "nonce": "my-own-nonce"},
    ]
    for request in requests:
        fields = {"game": game.id, "request": json.dumps(request | {"expires_ms": later})}
        client.xadd(KEYS.inbox("table"), fields)
    client.xadd(KEYS.inbox("table"), {"game": "Zelda\x1b[2J"})
    until(lambda: client.xlen(KEYS.dead) == 3)
    client.xadd(KEYS.dead, {"service": "table", "error": "\x1b[2J", "entry": "not JSON"})

    for flags in ([], ["--json"]):
        shown = server.command("status", *flags)
        assert shown.returncode == 1
        assert shown.stdout.count(game.id) == 2
        for hidden in (SEED, "Zelda", "my-own-nonce", "\x1b"):
            assert hidden not in shown.stdout + shown.stderr

    retried = server.command("status", "--retry", "all")
    assert (retried.returncode, retried.stdout) == (1, "Sent 2 dead letters again.\n")
    assert retried.stderr.count("can only be discarded") == 2
    until(lambda: client.xlen(KEYS.dead) == 4, "the two to fail again")
    assert server.command("status", "--discard", "all").stdout == "Discarded 4 dead letters.\n"
    assert status(env)["healthy"]


def test_it_shows_the_format_that_each_copy_reads_and_that_may_be_written(fleet):
    fleet.start("feeding")
    found = status(fleet.env)
    assert [(each["service"], each["format"]) for each in found["copies"]] == [("feeding", FORMAT)]
    assert found["formats"] == {"newest": FORMAT, "writable": FORMAT, "limit": None}
    limited = status(fleet.env | {"max_format": 1})["formats"]
    assert limited == {"newest": FORMAT, "writable": 1, "limit": 1}

    with redis.Redis.from_url(fleet.redis_url) as client:
        # A copy of release 0.1.0 announces itself, and no format.
        client.zadd(registry.COPIES, {"feeding old": now_ms() + 3_600_000})
    found = status(fleet.env)
    assert {"service": "feeding", "id": "old", "format": 1} in found["copies"]
    assert found["formats"]["writable"] == 1
    shown = stoneage("status", env=fleet.env).stdout
    assert f"1 (1 copy), {FORMAT} (1 copy)" in shown
    assert f"formats up to 1; format {FORMAT} waits" in shown


def test_a_mistyped_folder_is_not_taken_for_an_empty_server(tmp_path):
    for words in (["status"], ["backup", tmp_path / "backup"]):
        done = stoneage(*words, "--data", tmp_path / "typo")
        assert "holds no server's data" in one_line_failure(done)
    assert list(tmp_path.iterdir()) == []
