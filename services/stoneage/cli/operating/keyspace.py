"""Which of a server's keys a backup holds, and reading and writing one of any type."""

from collections.abc import AsyncIterator, Iterator

from stoneage.cli.errors import CommandError
from stoneage.cli.operating.backup_file import SavedKey, as_bytes, as_text
from stoneage.runtime.context import now_ms
from stoneage.store.keys import keys_of
from stoneage.store.redis import Command, Redis

RESTORING = "restoring"
SCAN_COUNT = 1_000

# By the first word of a key's name. Anything else is saved as it is, so that a new kind of key is
# kept unless it is listed here.
_SAVED_AS_GAMES = {"log", "game"}
_WRITTEN_AFRESH = {"view", "lobby", "owned", "due", "clocks", "pulse"}
_PASSING = {"feed", "inbox", "copies", "rate", "sockets", "confirmations", RESTORING}
# A game's log says what every other inbox owes it, but not what a platform has yet to hear.
_UNDELIVERED = "inbox:webhooks"

_READS: dict[str, Command] = {
    "string": ("GET",),
    "hash": ("HGETALL",),
    "set": ("SMEMBERS",),
    "zset": ("ZRANGE", 0, -1, "WITHSCORES"),
    "list": ("LRANGE", 0, -1),
    "stream": ("XRANGE", "-", "+"),
}
_WRITES = {
    "string": "SET",
    "hash": "HSET",
    "set": "SADD",
    "zset": "ZADD",
    "list": "RPUSH",
    "stream": "XADD",
}


def is_saved_as_it_is(name: str) -> bool:
    family = name.partition(":")[0]
    return name == _UNDELIVERED or family not in _SAVED_AS_GAMES | _WRITTEN_AFRESH | _PASSING


async def names_in(redis: Redis, partition: int) -> AsyncIterator[str]:
    """Every key of a partition, without its prefix. One may come twice."""
    prefix, cursor = keys_of(partition).prefix, None
    while cursor != b"0":
        scan = ("SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", SCAN_COUNT)
        cursor, found = await redis.call(partition, *scan)
        for key in found:
            yield as_text(key).removeprefix(prefix)


async def read_key(redis: Redis, partition: int, name: str) -> SavedKey | None:
    """None if it has gone, or is an empty stream."""
    key = _key(partition, name)
    kind, left_ms = await redis.pipeline(partition, [("TYPE", key), ("PTTL", key)])
    if (kind := kind.decode()) == "none":
        return None
    if kind not in _READS:
        raise CommandError(f"cannot save {key!r}: no release of stoneage writes a {kind}")
    verb, *rest = _READS[kind]
    if not (reply := await redis.call(partition, verb, key, *rest)) and reply != b"":
        return None
    if kind == "string":
        items = [[reply]]
    elif kind == "stream":
        items = [[entry, *fields] for entry, fields in reply]
    elif kind in ("set", "list"):
        items = [[member] for member in reply]
    else:
        order = -1 if kind == "zset" else 1  # ZADD takes the score first.
        items = [reply[at : at + 2][::order] for at in range(0, len(reply), 2)]
    return SavedKey(
        partition=partition,
        name=name,
        type=kind,
        expires_ms=now_ms() + left_ms if left_ms >= 0 else None,
        items=[[as_text(word) for word in item] for item in items],
    )


def writes_of(saved: SavedKey) -> Iterator[Command]:
    key = _key(saved.partition, saved.name)
    # The other types are merged, so that no signing key already published is withdrawn.
    if saved.type in ("list", "stream"):
        yield ("DEL", key)
    for item in saved.items:
        yield (_WRITES[saved.type], key, *map(as_bytes, item))
    if saved.expires_ms is not None:
        yield ("PEXPIREAT", key, saved.expires_ms)


def _key(partition: int, name: str) -> bytes:
    return as_bytes(keys_of(partition).named(name))
