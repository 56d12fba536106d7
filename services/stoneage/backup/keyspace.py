"""Which of a server's keys a backup holds, and reading and writing them, whatever their type."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Any

from stoneage.backup.file_format import SavedKey, as_bytes, as_text
from stoneage.runtime.context import now_ms
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Command, Redis, pairs

SCAN_COUNT = 1_000
KEYS_A_READ = 200
READ_SECONDS = 30

# By the first word of a key's name. Anything else is saved as it is, so that a new kind of key is
# kept unless it is listed here.
_SAVED_AS_GAMES = {"log", "game"}
_WRITTEN_AFRESH = {"view", "lobby", "owned", "due", "clocks", "pulse"}
_PASSING = {"feed", "inbox", "copies", "rate", "sockets", "confirmations", "restoring"}
# A game's log says what every other inbox owes it, but not what a platform has yet to hear.
_UNDELIVERED = "inbox:webhooks"

# One script, so that the keys of one call are read at one moment.
_READ = """#!lua flags=no-writes
local reads = {
  string = { 'GET' }, hash = { 'HGETALL' }, set = { 'SMEMBERS' }, list = { 'LRANGE', 0, -1 },
  zset = { 'ZRANGE', 0, -1, 'WITHSCORES' }, stream = { 'XRANGE', '-', '+' },
}
local found = {}
for at, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  local read = reads[kind]
  found[at] = { kind, redis.call('PTTL', key), read and redis.call(read[1], key, unpack(read, 2)) }
end
return found
"""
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


async def read_keys(redis: Redis, partition: int, names: Iterable[str]) -> AsyncIterator[SavedKey]:
    """Those of them that a backup holds as they are, and that hold anything."""
    for group in _groups(set(filter(is_saved_as_it_is, names))):
        keys = [_key(partition, name) for name in group]
        found = await redis.call(partition, "EVAL", _READ, len(keys), *keys, blocks=READ_SECONDS)
        for name, (kind, left_ms, *value) in zip(group, found, strict=True):
            if value and (items := _items(kind, value[0])):
                yield SavedKey(
                    partition=partition,
                    name=name,
                    type=kind.decode(),
                    expires_ms=now_ms() + left_ms if left_ms >= 0 else None,
                    items=[[as_text(word) for word in item] for item in items],
                )


def _groups(names: set[str]) -> Iterator[Sequence[str]]:
    """A delivery moves from the inbox into several keys of an outbox, so those go together."""
    outboxes = {name.rpartition(":")[0] for name in names if name.startswith("outbox:")}
    together = [_UNDELIVERED, "outboxes"]
    # A key that was made during the scan may be missing from `names`.
    together += [f"{outbox}:{part}" for outbox in outboxes for part in ("due", "letters", "failed")]
    yield together
    others = sorted(names - set(together))
    for start in range(0, len(others), KEYS_A_READ):
        yield others[start : start + KEYS_A_READ]


def _items(kind: bytes, value: Any) -> list[list[bytes]]:
    match kind:
        case b"string":
            return [[value]]
        case b"stream":
            return [[entry, *fields] for entry, fields in value]
        case b"hash":
            return [[name, text] for name, text in pairs(value).items()]
        case b"zset":
            return [[score, member] for member, score in pairs(value).items()]
    return [[member] for member in value]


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
