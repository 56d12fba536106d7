"""`stoneage abort` on a game whose log is damaged."""

import json

import pytest
import structlog
from redis import Redis

from stoneage.store.keys import keys_of
from tests.support.samples import plain

KEYS = keys_of(0)


def _replace_last(client, log, commit):
    client.xdel(log, "3-0")
    client.xadd(log, {"commit": commit}, "4-0")


DAMAGE = {
    "a commit is missing": lambda client, log: client.xdel(log, "2-0"),
    "the end is missing": lambda client, log: client.xdel(log, "3-0"),
    "the log is missing": lambda client, log: client.delete(log),
    "a commit is garbage": lambda client, log: _replace_last(client, log, "{"),
}


@pytest.fixture
def client(redis_url):
    with Redis.from_url(redis_url) as client:
        yield client
    structlog.reset_defaults()  # A command leaves it writing to this test's captured output.


@pytest.fixture
def game(client):
    entries = plain().entries[:3]
    last = json.loads(entries[-1].commit)
    game = "0-" + "a" * 24
    for seq, entry in enumerate(entries, 1):
        client.xadd(KEYS.log(game), {"commit": entry.commit}, f"{seq}-0")
    client.hset(KEYS.game(game), mapping={"seq": 3, "hash": last["hash"], "name:0": "Ada"})
    client.zadd(KEYS.due, {game: 0})
    return game


@pytest.fixture
def abort(stoneage, redis_url, tmp_path, game):
    return lambda *flags: stoneage(
        "abort", game, *flags, "--redis-url", redis_url, "--data", tmp_path
    )


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_is_refused_in_one_line_and_can_be_deleted(abort, client, game, damage):
    DAMAGE[damage](client, KEYS.log(game))
    for each in (game, "0-" + "b" * 24):
        client.xadd(
            KEYS.dead, {"service": "table", "error": "", "entry": json.dumps({"game": each})}
        )
    status, _, err = abort()
    assert (status, err.count("\n")) == (1, 1)
    assert f"stoneage abort --delete {game}" in err
    assert abort("--delete").status == 0
    assert not client.exists(KEYS.log(game), KEYS.due)
    assert client.hkeys(KEYS.game(game)) == [b"hash"]
    assert client.xlen(KEYS.dead) == 1
    assert "there is no game" in abort().err


def test_a_sound_game_is_not_deleted(abort, client, game):
    assert abort("--delete").status == 1
    assert client.xlen(KEYS.log(game)) == 3


def test_a_game_of_a_later_release_is_not_taken_for_damaged(abort, client, game):
    _replace_last(client, KEYS.log(game), '{"format": 999}')
    assert abort("--delete").status == 2
    assert client.xlen(KEYS.log(game)) == 3
