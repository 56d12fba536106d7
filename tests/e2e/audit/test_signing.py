"""The audit service, and the commands against a real server."""

import gzip
import json
import socket

import orjson
import pytest

from tests.support.api import RemoteGame
from tests.support.archiving import BOTS, NEVER, keys, metric, resigned, restarted
from tests.support.games import jsonl, rechained
from tests.support.waiting import until


def signed(game):
    return until(lambda: "signature" in (export := game.export())[-1] and export, "a signature")


def test_an_ended_game_is_signed_with_a_key_that_the_server_lists(
    server, stoneage, saved, tmp_path
):
    game, path = server.api.create(BOTS), tmp_path / "game.jsonl"
    game.ended()
    signed(game)
    assert stoneage("export", game.id, "--url", server.url, "--out", path) == (0, "", "")
    listed = saved(server.api.get("/v1/signing-keys").content, "keys.json")
    ran = stoneage("verify", path, "--key", listed)
    assert (ran.status, "It is signed by" in ran.out) == (0, True)


def test_the_receipts_of_a_running_game_verify_against_its_export(server, stoneage, saved):
    game = server.api.create([{"name": "Ada"}, {}])
    game.join(1, nonce="mine")
    answers = [game.move(*game.turn()).json() for _ in range(30)]
    receipts = [f"--receipt={answer['seq']}:{answer['hash']}" for answer in answers]
    export = stoneage("export", f"{server.url}/games/{game.id}#token").out
    ran = stoneage("verify", saved(export.encode()), *receipts)
    assert (ran.status, ": incomplete" in ran.out, "30 receipts" in ran.out) == (0, True, True)


@pytest.mark.slow
def test_replay_agrees_with_the_servers_past_views(server, stoneage, saved):
    game = server.api.create([{"name": "Ada"}, {}, *BOTS], clock={"seconds": 3600})
    game.join(1, "李雷", "mine")
    game.play(stop=lambda view: view["round"] == 2)
    for seat in (0, 1):
        until(lambda seat=seat: game.post("/resign", seat).status_code == 200)
    last = game.ended()["seq"]
    path = saved(game.get("/export").content)
    for seq in (1, 2, 3, *range(20, last, 90), last - 1, last):
        replayed = json.loads(stoneage("replay", path, "--json", "--at", seq).out)
        assert replayed == game.view(at=seq), seq


def test_export_says_in_one_line_why_it_failed(server, stoneage, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        unreachable = stoneage("export", "x", "--url", f"127.0.0.1:{deaf.getsockname()[1]}")
    unknown = stoneage("export", f"0-{'a' * 24}", "--url", server.url, "--out", tmp_path / "out")
    unwritable = stoneage("export", resigned(server).id, "--url", server.url, "--out", tmp_path)
    for ran, cause in ((unreachable, "cannot get"), (unknown, "404"), (unwritable, "cannot write")):
        assert (ran.status, ran.out, ran.err.count("\n"), cause in ran.err) == (2, "", 1, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_an_old_key_is_still_listed_after_a_rotation(start_server, stoneage, saved):
    server = start_server()
    before = signed(resigned(server))
    after = signed(resigned(restarted(server, signing_key="another secret for signing")))
    used = [export[-1]["signature"]["key"] for export in (after, before)]
    assert [each["key"] for each in server.api.get("/v1/signing-keys").json()["keys"]] == used
    assert stoneage("verify", saved(jsonl(before)), "--key", used[1]).status == 0
    assert stoneage("verify", saved(jsonl(before)), "--key", used[0]).status == 1
    assert "another secret" not in server.output


@pytest.mark.slow
def test_a_game_whose_log_was_forged_raises_the_alarm_and_is_not_signed(start_server):
    server = start_server(env=NEVER)
    game = server.api.create()
    game.play(stop=lambda view: view["round"] == 2)
    lines = game.commits()
    seq, rolled = next((c["seq"], e) for c in lines for e in c["events"] if "dice" in e)
    rolled["dice"][0] = rolled["dice"][0] % 6 + 1
    with server.redis() as redis:
        log = keys(game).log(game.id)
        entries = redis.xrange(log)
        redis.delete(log)
        for (entry, fields), line in zip(entries, rechained(lines), strict=True):
            fields.pop("packed", None)
            redis.xadd(log, {**fields, "commit": orjson.dumps(line)}, id=entry)
        redis.hset(keys(game).game(game.id), "hash", line["hash"])
    game = RemoteGame(restarted(server).api, game.created)
    assert server.command("abort", game.id).returncode == 0

    alarm = json.loads(server.wait_for_line(r'.*"audit failed".*\n')[0])
    assert (alarm["level"], alarm["game"], alarm["seq"]) == ("error", game.id, seq)
    signed(resigned(server))
    assert "signature" not in game.export()[-1]
    assert metric(server, "stoneage_audit_failures_total") == 1


@pytest.mark.slow
def test_a_damaged_entry_is_named_and_costs_only_its_own_game(start_server, tmp_path):
    server = start_server(env=NEVER)
    game, sound = server.api.create(), resigned(server)
    for _ in range(3):
        game.move(*game.turn())
    game.settled()
    with server.redis() as redis:
        log = keys(game).log(game.id)
        entries = redis.xrange(log)
        entries[1][1]["packed"] = "torn"
        rewriting = redis.pipeline().delete(log)
        for entry, fields in entries:
            rewriting.xadd(log, fields, id=entry)
        rewriting.execute()
    named = f"commit 2 of {game.id} is damaged in Redis"

    assert server.api.get(f"{game.path}/export", headers={"Connection": "close"}).status_code == 500
    server.wait_for_line(f".*{named}.*\n")
    backup = server.command("backup", tmp_path / "b.gz")
    assert (backup.returncode, named in backup.stderr) == (1, True)
    assert sound.id.encode() in gzip.decompress((tmp_path / "b.gz").read_bytes())

    game.post("/resign", 0).raise_for_status()
    assert named in json.loads(server.wait_for_line(r'.*"audit failed".*\n')[0])["cause"]
