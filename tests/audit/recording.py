"""Records this release's stored data set and exports, for every later release to open.

Redis's own files do not load into an older Redis or into Valkey, so its data is kept as the
commands that make it.
"""

import gzip
import json
import random
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from stoneage.store.keys import META, keys_of
from tests.audit.samples import FIXTURES, eventful, signature
from tests.audit.serving import AT_ONCE, BOTS, NEVER, restarted, until_archived
from tests.support.games import jsonl
from tests.support.processes import Server
from tests.support.waiting import until


def commands_for(redis, key):
    match redis.type(key):
        case "string":
            yield ["SET", key, redis.get(key)]
        case "hash":
            yield ["HSET", key, *flat(redis.hgetall(key).items())]
        case "set":
            yield ["SADD", key, *redis.smembers(key)]
        case "zset":
            members = redis.zrange(key, 0, -1, withscores=True)
            yield ["ZADD", key, *flat((score, member) for member, score in members)]
        case "stream":
            for entry, fields in redis.xrange(key):
                yield ["XADD", key, entry, *flat(fields.items())]
            for group in redis.xinfo_groups(key):
                yield [
                    "XGROUP",
                    "CREATE",
                    key,
                    group["name"],
                    group["last-delivered-id"],
                    "MKSTREAM",
                ]
            # An emptied stream's ids must not start again below its groups', whatever the date.
            yield ["XSETID", key, redis.xinfo_stream(key)["last-generated-id"]]
        case kind:
            raise ValueError(f"{key} is a {kind}")


def flat(pairs):
    return [word for pair in pairs for word in pair]


def played(server, seats, **options):
    """The last seat joins with a nonce. People buy whatever they can, the extra card first."""
    stop = options.pop("stop", lambda view: False)
    game, rng = server.api.create([*seats, {}], **options), random.Random(len(seats))
    game.join(len(seats), "李雷", "a-nonce-of-its-own")

    def choose(view, moves):
        goods = view["players"][view["decision"]["seat"]]["goods"]
        rich = sum(goods.values()) - goods["food"] > 3
        extra = f"card_{[*view['display'], 'C32'].index('C32') + 1}"
        for wanted in (
            lambda move: move["type"] == "buy",
            lambda move: rich and move["type"] == "place" and move["spot"] == extra,
            lambda move: rich and move["type"] == "place" and move["spot"][-1].isdigit(),
            lambda move: True,
        ):
            if liked := list(filter(wanted, moves)):
                return rng.choice(liked)
        return None

    if game.play(choose, stop)["status"] == "finished":
        until(lambda: "signature" in game.export()[-1])
    return game


def a_card_is_face_down(view):
    return any(player["face_down"] for player in view["players"])


def record(server, stored, exports):
    ada, release = [{"name": "Ada"}], stored.name
    games = {"archived": played(server, ada + BOTS, clock={"seconds": 3600, "bank_seconds": 60})}
    wholes = {4: games["archived"].get("/export").content}
    wholes[3] = played(server, [*ada, {"bot": "random"}], seed="01" * 32).get("/export").content
    until(lambda: len(list(server.data.rglob("*.gz"))) == 2)
    until_archived(server, games["archived"])
    restarted(server, **NEVER)
    games["finished"] = played(server, ada)
    wholes[2] = games["finished"].get("/export").content
    # With this seed the extra card is dealt early.
    games["running"] = played(server, ada, seed=f"{98:064x}", stop=a_card_is_face_down)
    assert games["running"].view()["status"] == "playing"
    games["waiting"] = server.api.create([*ada, {}], public=True)

    stored.mkdir(parents=True)
    known = {}
    for status, game in games.items():
        view = server.api.get(game.path, params={"after": max(0, game.seq - 1)}).json()
        known[status] = {"created": game.created, "tokens": game.tokens, "view": view}
    (stored / "games.json").write_text(json.dumps(known, ensure_ascii=False) + "\n")
    with server.redis() as redis:
        lasting = [key for key in sorted(redis.keys()) if redis.ttl(key) < 0]
        lasting.remove(keys_of(META).named("copies"))
        commands = [command for key in lasting for command in commands_for(redis, key)]
    (stored / "redis.jsonl.gz").write_bytes(gzip.compress(jsonl(commands)))
    shutil.copytree(server.data / "archive", stored / "archive")

    exports.mkdir(exist_ok=True)
    for players, export in wholes.items():
        (exports / f"{release}-{players}-players.jsonl").write_bytes(export)
    lines = eventful().lines
    every_cause = gzip.compress(jsonl([*lines, signature(lines)]))
    (exports / f"{release}-every-cause.jsonl.gz").write_bytes(every_cause)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        recorder = Server(Path(folder), env=AT_ONCE).start()
        try:
            record(recorder, FIXTURES / "stored" / version("stoneage"), FIXTURES / "exports")
        finally:
            recorder.stop()
