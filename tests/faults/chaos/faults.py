"""The faults of a chaos run.

Each does its harm, undoes it, and returns how many things it hit. One that hit nothing is not
counted in the report.
"""

import asyncio
import re
import signal
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import redis

from stoneage.archive.files import SUFFIX
from stoneage.catalog import INBOXES, SERVICES
from stoneage.history.ids import game_id, partition_of
from tests.faults.rig.checks import GARBAGE

REPEATED = b"repeated"
MOST_SEEN_ENTRIES = 2_000
SPARE_BYTES = 2**22
MOST_FILLERS = 500


@asynccontextmanager
async def _lock_some(deployment, rng, choices, both=0.25):
    """Picks one of the choices, or now and then all, and keeps other faults off them."""
    chosen = choices if rng.random() < both else [rng.choice(choices)]
    async with AsyncExitStack() as stack:
        for each in chosen:
            await stack.enter_async_context(deployment.busy[each])
        yield chosen


async def end(how, name, deployment, rng, seconds, both=0.25):
    async with _lock_some(deployment, rng, deployment.processes(name), both) as processes:
        for process in processes:
            assert process.alive, f"{process.name} ended by itself:\n{process.output[-2000:]}"
            await asyncio.to_thread(process.stop, how)
        await asyncio.sleep(seconds)
        for process in processes:
            await asyncio.to_thread(lambda each=process: each.launch().ready())
    return len(processes)


async def pause(name, deployment, rng, seconds):
    async with _lock_some(deployment, rng, deployment.processes(name)) as processes:
        for process in processes:
            process.send(signal.SIGSTOP)
        await asyncio.sleep(seconds)
        for process in processes:
            process.send(signal.SIGCONT)
    return len(processes)


async def cut(side, deployment, rng, seconds):
    async with _lock_some(deployment, rng, deployment.links[side]) as links:
        hit = sum(link.cut() for link in links)
        await _set_for(seconds / 2, links, "refusing", True)
    return hit


async def delay(side, deployment, rng, seconds):
    async with _lock_some(deployment, rng, deployment.links[side]) as links:
        hit = sum(len(link.ends) for link in links)
        await _set_for(seconds, links, "delay", rng.uniform(0.05, 1))
    return hit


async def drop_replies(side, deployment, rng, seconds):
    """Requests still arrive. A connection that lost a reply stays open and silent for a while."""
    async with _lock_some(deployment, rng, deployment.links[side]) as links:
        before = sum(link.dropped for link in links)
        await _set_for(seconds / 4, links, "dropping", True)
        await asyncio.sleep(seconds)
        for link in links:
            link.cut(lambda end: end.muted)
        return sum(link.dropped for link in links) - before


async def _set_for(seconds, links, name, value):
    usual = getattr(links[0], name)
    for link in links:
        setattr(link, name, value)
    await asyncio.sleep(seconds)
    for link in links:
        setattr(link, name, usual)


async def repeat_entries(deployment, rng, seconds):
    """Adds each entry that goes by a second time, racing the first, and some old ones too."""
    keys, hit = rng.choice(deployment.keys), 0
    async with deployment.busy[deployment.node]:
        for stream, fields in rng.sample(
            deployment.seen_entries, min(len(deployment.seen_entries), 50)
        ):
            hit += bool(await deployment.admin.xadd(stream, fields))
        streams = dict.fromkeys([*map(keys.inbox, INBOXES), keys.feed], "$")
        deadline = time.monotonic() + seconds / 2
        while time.monotonic() < deadline:
            for stream, entries in await deployment.admin.xread(streams, count=20, block=100):
                for _, fields in entries:
                    if REPEATED not in fields:
                        deployment.seen_entries.append((stream, {**fields, REPEATED: 1}))
                        hit += bool(await deployment.admin.xadd(*deployment.seen_entries[-1]))
        del deployment.seen_entries[:-MOST_SEEN_ENTRIES]
    return hit


async def add_garbage(deployment, rng, _seconds):
    running = [game.id for game in deployment.games if not game.over] or [game_id(0, bytes(15))]
    game = rng.choice(running)
    keys, noise = deployment.keys[partition_of(game)], rng.randbytes(40)
    junk = [
        {},
        {"game": noise},
        {"game": game_id(partition_of(game) + 1, noise)},
        {"game": game_id(partition_of(game), noise), "request": "{}"},
        {"game": game, "request": noise, "commit": noise, "has_private": 0},
        {"game": game, "request": '{"type":"unheard of"}', "seq": "many", "hash": "0" * 64},
        {"game": game, "request": "[" * 50_000, "reply": "nobody"},
        {"game": game, "hash": noise, "reply": noise},
    ]
    streams = [*map(keys.inbox, INBOXES), keys.feed]
    async with (
        deployment.busy[deployment.node],
        deployment.admin.pipeline(transaction=False) as pipeline,
    ):
        for stream in streams:
            for fields in rng.sample(junk, 3):
                pipeline.xadd(stream, {GARBAGE: 1, **fields})
        return len(await pipeline.execute())


async def delete_groups(deployment, rng, _seconds):
    keys = rng.choice(deployment.keys)
    groups = [(keys.feed, "projection"), *[(keys.inbox(each), each) for each in INBOXES]]
    async with deployment.busy[deployment.node]:
        return sum([await deployment.admin.xgroup_destroy(*group) for group in groups])


async def delete_read_models(deployment, rng, _seconds):
    """Half the time an operator rebuilds them. Otherwise they must return by themselves."""
    keys = rng.choice(deployment.keys)
    async with deployment.busy[deployment.node]:
        views = await deployment.admin.keys(keys.view("*"))
        hit = await deployment.admin.delete(keys.lobby, keys.owned, *views)
        if rng.random() < 0.5:
            said = await asyncio.to_thread(deployment.services.command, "rebuild")
            unreadable = set(re.findall(r"(\S+) cannot be read", said)) - deployment.obstructed
            assert said.startswith("Rebuilt") and not unreadable, said
    return hit


async def fill_memory(deployment, _rng, seconds):
    """Gives how many commands Redis refused."""
    admin, fillers = deployment.admin, [f"filler:{number}" for number in range(MOST_FILLERS)]
    async with deployment.busy[deployment.node]:
        used = (await admin.info("memory"))["used_memory"]
        await admin.config_set("maxmemory", used + 2 * SPARE_BYTES)
        with suppress(redis.OutOfMemoryError):
            for filler in fillers:
                await admin.setrange(filler, 2**17, "x")
        before = await _refusals(admin)
        # First at the very brim, where one write fails and the next does not. Then well over it.
        await asyncio.sleep(seconds / 2)
        await admin.config_set("maxmemory", used + SPARE_BYTES)
        await asyncio.sleep(seconds / 2)
        await admin.config_set("maxmemory", 0)
        await admin.delete(*fillers)
        return await _refusals(admin) - before


async def _refusals(admin):
    return (await admin.info("errorstats")).get("errorstat_OOM", {}).get("count", 0)


async def fail_archive(deployment, _rng, _seconds):
    """A folder stands where a running game's file must go, until a write has failed on it."""
    free = [
        game for game in deployment.games if not game.over and game.id not in deployment.obstructed
    ]
    if (game := max(free, key=lambda each: len(each.receipts), default=None)) is None:
        return 0
    path = deployment.services.settings["data"] / "archive" / game.id[-2:] / f"{game.id}{SUFFIX}"
    failure = f"cannot write {game.id} to the archive"
    deployment.obstructed.add(game.id)
    path.mkdir(parents=True)
    try:
        while not (
            game.over and any(failure in each.output for each in deployment.processes("audit"))
        ):
            await asyncio.sleep(0.5)
    finally:
        path.rmdir()
    return 1


ON_PROCESSES = {
    "kill": partial(end, signal.SIGKILL),
    "pause": pause,
    "restart": partial(end, signal.SIGTERM),
}
ON_LINKS = {"cut": cut, "delay": delay, "drop replies": drop_replies}
ON_DATA = {
    "repeat entries": repeat_entries,
    "add garbage": add_garbage,
    "delete groups": delete_groups,
    "delete read models": delete_read_models,
    "fill memory": fill_memory,
    "fail the archive": fail_archive,
}
PROCESSES = (*SERVICES, "Redis")
# By kind and target.
FAULTS = {
    **{(kind, name): partial(f, name) for kind, f in ON_PROCESSES.items() for name in PROCESSES},
    **{(k, side): partial(f, side) for k, f in ON_LINKS.items() for side in ("Redis", "players")},
    **{(kind, ""): fault for kind, fault in ON_DATA.items()},
}
