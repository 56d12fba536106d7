import asyncio
import json
import threading

import pytest

from stoneage.audit.archiving import Archiver
from stoneage.audit.erasing import Wanted, erase
from stoneage.config.settings import Settings
from stoneage.runtime.context import Context
from tests.support.api import RemoteGame
from tests.support.archiving import (
    AT_ONCE,
    NEVER,
    files_holding,
    keys,
    resigned,
    restarted,
    until_archived,
)
from tests.support.games import jsonl
from tests.support.waiting import PATIENCE_SECONDS, until

NAME = "Zoë Quartz"


def names(server, game):
    return [player["name"] for player in RemoteGame(server.api, game.created).view()["players"]]


@pytest.mark.slow
def test_a_name_is_erased_from_every_game_and_every_file(start_server, stoneage, saved):
    server = start_server(env=AT_ONCE)
    archived = resigned(server, [NAME, "Ben"])
    until_archived(server, archived)
    (copy,) = files_holding(server.data / "archive", NAME)
    copy.with_name(f"{copy.name}x.draft").write_text(NAME)
    finished = resigned(restarted(server, **NEVER), ["Ben", NAME])
    running = server.api.create([{"name": "Quartz II"}, {}])
    running.join(1, NAME)
    waiting = server.api.create([{"name": NAME}, {}], public=True)
    with server.redis() as redis:
        request = json.dumps({"type": "join", "name": NAME, "seat": "none"}, ensure_ascii=False)
        redis.xadd(keys(waiting).inbox("table"), {"game": waiting.id, "request": request})
        until(lambda: redis.xlen(keys(waiting).dead))
        # So that a search of the files would find the name in them.
        redis.config_set("rdbcompression", "no")
    assert files_holding(server.data / "redis", NAME)

    erased = server.command("erase-name", "Zoe\u0308 Quartz")
    assert (erased.returncode, erased.stderr) == (0, "")
    assert "Erased 4 names and 1 dead letter." in erased.stdout
    assert files_holding(server.data, NAME) == []
    assert NAME not in server.output + server.api.get("/v1/lobby").text
    assert [names(server, game) for game in (archived, finished, running, waiting)] == [
        [None, "Ben"],
        ["Ben", None],
        ["Quartz II", None],
        [None, None],
    ]
    assert running.move(*running.turn()).status_code == 200
    for game in (archived, finished):
        export = RemoteGame(server.api, game.created).export()
        key = export[-1]["signature"]["key"]
        assert stoneage("verify", saved(jsonl(export)), "--key", key).status == 0


@pytest.mark.slow
def test_one_seat_or_one_game_can_be_erased_alone(server):
    game, other = (server.api.create([{"name": n} for n in ("Al", "Bo", "Cy")]) for _ in range(2))
    for words, left in (
        (["--seat", 1], ["Al", None, "Cy"]),
        (["Cy"], ["Al", None, None]),
        ([], [None, None, None]),
    ):
        assert server.command("erase-name", "--game", game.id, *words).returncode == 0
        assert names(server, game) == left
    assert names(server, other) == ["Al", "Bo", "Cy"]
    for words in (["--game", f"0-{'a' * 24}"], ["--game", other.id, "--seat", 3]):
        assert server.command("erase-name", *words).returncode == 2


@pytest.mark.parametrize("words", [[], ["--seat", 0], ["Al", "--seat", 0], ["--game", "../x"]])
def test_nothing_is_erased_without_saying_what(stoneage, words):
    assert stoneage("erase-name", *words).status == 2


@pytest.mark.parametrize("overtaken", [False, True], ids=["alone", "overtaken-by-another-copy"])
async def test_a_copy_made_before_an_erasure_does_not_bring_the_name_back(start_server, overtaken):
    server = start_server(env=NEVER)
    game = resigned(server, [NAME, "Ben"])
    until(lambda: "signature" in game.export()[-1])
    slow, other = (Context(Settings(data=server.data), server.redis_url) for _ in range(2))
    writing, go_on, write = threading.Event(), threading.Event(), slow.archive.write

    def held_up(copy):
        writing.set()
        go_on.wait(PATIENCE_SECONDS)
        write(copy)

    async def archive(context):
        archiver = Archiver(context)
        archiver.enqueue(game.id)
        await archiver.archive_batch()

    slow.archive.write = held_up
    late = asyncio.create_task(archive(slow))
    assert await asyncio.to_thread(writing.wait, PATIENCE_SECONDS)
    if overtaken:
        await archive(other)
    assert (await erase(other, Wanted(NAME))).seats == {(game.id, 0)}
    go_on.set()
    await late
    assert await other.logs.live(game.id) is None
    assert files_holding(server.data / "archive", NAME) == []
    assert names(server, game) == [None, "Ben"]
    await asyncio.gather(slow.redis.close(), other.redis.close())
