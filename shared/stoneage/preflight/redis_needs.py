"""Whether this Redis can serve at all, and whether it could lose games or has lost some."""

import re

from stoneage.preflight.findings import DATA, Finding, errors_among
from stoneage.runtime.context import Context
from stoneage.store.deployment import registry
from stoneage.store.partitions import META
from stoneage.store.redis import abilities
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.server_info import OLDEST_REDIS

MAX_COMMANDS_NAMED = 6
_RIGHTS = "give its user ~stoneage:* &stoneage:* +@all -@admin -@dangerous +info"
_BY_NAME = (
    "use its name in STONEAGE_REDIS_URL, and let a cluster or Sentinel announce host names, "
    "as docs/reliability.md shows"
)
_ANOTHER = "set STONEAGE_REDIS_URL to a Redis 7.0 or later, or a Valkey, that has them"


async def check_reachable(context: Context) -> list[Finding]:
    """The errors that leave nothing else to check: the login, the version, the right to read."""
    try:
        version = (await abilities.info(context.redis, META)).get("redis_version", "0.0")
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_REDIS:
            problem = f"Redis 7.0 or later is needed, and {context.redis.url} runs {version}"
            return [_error(problem, "upgrade it, or set STONEAGE_REDIS_URL to another")]
        await context.refresh_membership()
    except abilities.RefusedError as error:
        return [_error(f"Redis does not answer INFO ({error})", "allow that command")]
    except RedisUnavailableError as error:
        if abilities.is_login_refused(error):
            problem = f"Redis refuses the login ({error})"
            return [_error(problem, "correct the user and password in STONEAGE_REDIS_URL")]
        if abilities.is_forbidden(error):
            return [_error(f"Redis's ACL forbids what is needed ({error})", _RIGHTS)]
        if "IP address mismatch" in str(error):
            return [_error(f"Redis's certificate does not list its address ({error})", _BY_NAME)]
        raise
    return []


async def check_redis(context: Context) -> list[Finding]:
    """Call `check_reachable` first."""
    found = await check_primaries(context)
    if not errors_among(found) and await registry.is_partly_restored(context.redis):
        found.append(_error("a backup is only partly restored", "let `stoneage restore` finish"))
    return found or [Finding("ok", "Redis", "Redis has all that is needed")]


async def check_primaries(context: Context) -> list[Finding]:
    partitions = (META, *context.partitions)
    primaries = {await context.redis.primary(partition): partition for partition in partitions}
    found = []
    for partition in primaries.values():
        info = await abilities.info(context.redis, partition)
        found += await _role(context, partition, info) or await _commands(context, partition)
        found += _eviction(info)
        for warning in (await context.nodes.of(partition)).warnings():
            problem, _, remedy = warning.partition(": ")
            subject = DATA if "maxmemory-policy" in remedy else "Redis"
            found.append(Finding("warning", subject, problem, remedy))
    return list(dict.fromkeys(found))


async def _role(context: Context, partition: int, info: dict[str, str]) -> list[Finding]:
    if info.get("role", "master") == "master":
        return []
    if context.redis.url.sentinel_name or info.get("cluster_enabled") == "1":
        await context.redis.forget(partition)
        raise RedisUnavailableError("the primary has changed")
    primary = f"{info.get('master_host')}:{info.get('master_port')}"
    problem = f"the Redis at {context.redis.url} is a read-only replica of {primary}"
    return [_error(problem, "set STONEAGE_REDIS_URL to the primary, or to its Sentinels")]


async def _commands(context: Context, partition: int) -> list[Finding]:
    try:
        unknown, forbidden = await abilities.lacking(context.redis, partition)
    except abilities.RefusedError as error:
        problem = f"Redis Functions (FUNCTION LOAD and FCALL) cannot be used ({error})"
        return [_error(problem, f"allow them, or {_ANOTHER}")]
    except RedisUnavailableError as error:
        if not abilities.is_full(error):
            raise
        return [Finding("warning", "Redis", "Redis is out of memory", "raise maxmemory")]
    found = []
    if unknown:
        found.append(_error(f"Redis lacks the commands {_named(unknown)}", _ANOTHER))
    if forbidden:
        found.append(_error(f"Redis's ACL forbids {_named(forbidden)}", _RIGHTS))
    return found


def _eviction(info: dict[str, str]) -> list[Finding]:
    if not (evicted := int(info.get("evicted_keys", 0))):
        return []
    problem = f"Redis has evicted {evicted} of its keys, so games may be lost or damaged"
    remedy = "set maxmemory-policy noeviction, then restore a backup or send CONFIG RESETSTAT"
    return [Finding("warning", DATA, problem, remedy)]


def _named(commands: list[str]) -> str:
    more = len(commands) - MAX_COMMANDS_NAMED
    names = ", ".join(commands[:MAX_COMMANDS_NAMED]) + (f" and {more} more" if more > 0 else "")
    return f"{names} (sharded pub/sub)" if {"SPUBLISH", "SSUBSCRIBE"} & {commands[-1]} else names


def _error(problem: str, remedy: str) -> Finding:
    return Finding("error", "Redis", problem, remedy)
