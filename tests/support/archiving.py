"""Looking into a real server's Redis and archive."""

import zlib

from stoneage.history.ids import partition_of
from stoneage.store.keys import keys_of
from tests.support.waiting import until

AT_ONCE = {"archive_after_seconds": 0}
NEVER = {"archive_after_seconds": 10**9}
BOTS = [{"bot": "greedy"}, {"bot": "greedy"}]


def keys(game):
    return keys_of(partition_of(game.id))


def resigned(server, names=("Ada", "Ben")):
    """A short game that has ended."""
    game = server.api.create([{"name": name} for name in names])
    game.move(*game.turn())
    game.settled()
    game.post("/resign", 0).raise_for_status()
    game.ended()
    return game


def in_redis(server, game):
    with server.redis() as redis:
        return bool(redis.exists(keys(game).log(game.id)))


def until_archived(server, *games):
    until(lambda: not any(in_redis(server, game) for game in games), "games to leave Redis")


def restarted(server, **env):
    server.stop()
    server.env.update(env)
    return server.start()


def archive_now(server, *games):
    """Restarts a server that archives nothing as one that archives at once."""
    restarted(server, **AT_ONCE)
    with server.redis() as redis:
        for game in games:
            redis.zadd(keys(game).due, {game.id: 0})
    until_archived(server, *games)


def metric(server, name):
    lines = server.api.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


def files_holding(folder, text):
    """Every file under a folder that holds the text, zipped or not. Others may be writing there."""

    def content(path):
        try:
            data = path.read_bytes()
        except FileNotFoundError:
            return b""
        # Unlike `gzip.decompress`, this reads as much of a draft as has been written.
        return zlib.decompressobj(wbits=31).decompress(data) if path.suffix == ".gz" else data

    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in content(path)]
