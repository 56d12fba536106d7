"""The operator's commands on a game whose log is damaged."""

import gzip
import json

import pytest
import structlog
from redis import Redis

from stoneage.store.deployment import registry
from stoneage.store.events.cache import GameCache
from stoneage.store.keys import keys_of
from tests.support.samples import plain

KEYS = keys_of(0)


def _replace_last(client, log, commit):
    client.xdel(log, "3-0")
    client.xadd(log, {"commit": commit}, "4-0")


def _alter_second(client, log):
    entries = client.xrange(log)
    entries[1][1][b"commit"] = entries[1][1][b"commit"].replace(b'"at":"2', b'"at":"3')
    client.delete(log)
    for entry, fields in entries:
        client.xadd(log, fields, entry)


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


def test_a_game_that_arrives_while_its_log_is_read_is_not_deleted(abort, client, game, monkeypatch):
    keys, load = (KEYS.log(game), KEYS.game(game)), GameCache.load

    async def load_and_then_restore(*arguments):
        found = await load(*arguments)
        for key in keys:
            client.rename(f"away:{key}", key)
        return found

    for key in keys:
        client.rename(key, f"away:{key}")
    monkeypatch.setattr(GameCache, "load", load_and_then_restore)
    assert abort("--delete").status == 1
    assert client.xlen(KEYS.log(game)) == 3


def test_a_game_of_a_later_release_is_not_taken_for_damaged(abort, client, game):
    _replace_last(client, KEYS.log(game), '{"format": 999}')
    assert abort("--delete").status == 2
    assert client.xlen(KEYS.log(game)) == 3


@pytest.mark.parametrize(
    ("damage", "seq"),
    [
        (DAMAGE["a commit is missing"], 2),
        (DAMAGE["the end is missing"], 3),
        (DAMAGE["a commit is garbage"], 3),
        (_alter_second, 2),
    ],
)
def test_a_backup_saves_a_damaged_game_and_says_so(
    stoneage, redis_url, tmp_path, client, game, damage, seq
):
    def backup(name, *flags):
        where = ("--redis-url", redis_url, "--data", tmp_path)
        return stoneage("backup", tmp_path / name, *flags, *where)

    client.set(registry.SECRET, "a secret of some length")
    assert backup("sound", "--strict")[::2] == (0, "")
    damage(client, KEYS.log(game))
    status, _, err = backup("damaged")
    assert (status, f"{game} is damaged at commit {seq}," in err) == (0, True)
    assert backup("strict", "--strict")[::2] == (1, err)
    *_, saved, _ = map(json.loads, gzip.decompress((tmp_path / "strict").read_bytes()).splitlines())
    assert (saved["id"], len(saved["entries"])) == (game, client.xlen(KEYS.log(game)))


def test_the_doctor_names_a_stuck_game_its_cause_and_dead_letters(
    stoneage, redis_url, tmp_path, client, game
):
    def found(subject):
        done = stoneage("doctor", "--json", "--redis-url", redis_url, "--data", tmp_path)
        (one,) = [each for each in json.loads(done.out)["findings"] if each["subject"] == subject]
        return " ".join(one.values())

    assert found("games").startswith(f"error games 1 game stuck on table, such as {game}")
    DAMAGE["a commit is missing"](client, KEYS.log(game))
    assert "stoneage abort --delete" in found("games")
    client.zrem(KEYS.due, game)
    assert [found("games")[:2], found("dead letters")[:2]] == ["ok", "ok"]
    client.xadd(KEYS.dead, {"service": "table", "error": "", "entry": "{}"})
    assert found("dead letters").startswith("warning")
