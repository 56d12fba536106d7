"""Each partition of a service is read by one copy, and passes on when that copy goes."""

import asyncio

import pytest

from stoneage.messaging import broker, partition_lease, service
from stoneage.observability import health
from stoneage.store.deployment import leases
from stoneage.store.keys import keys_of
from stoneage.store.partitions import META
from stoneage.store.redis.errors import RedisUnavailableError
from tests.services.service_rig import NAME, Rig
from tests.support.waiting import eventually

PARTITIONS = 4


@pytest.fixture
async def new_copy(redis_url, tmp_path, monkeypatch):
    monkeypatch.setattr(service, "RENEW_EVERY_SECONDS", partition_lease.WAIT_FOR_HANDOVER_SECONDS)
    rigs = []

    async def start():
        rigs.append(rig := Rig(redis_url, tmp_path))
        rig.context.membership = rig.context.membership._replace(partitions=PARTITIONS)
        await rig.service.start()
        return rig

    yield start
    for rig in rigs:
        await rig.close()


async def sharing(*rigs):
    def settled():
        shares = [rig.service.partitions for rig in rigs]
        each_once = sorted(each for share in shares for each in share) == list(range(PARTITIONS))
        return each_once and {len(share) for share in shares} == {PARTITIONS // len(rigs)}

    await eventually(settled, "the partitions to be shared")


def partitions_handled(rig):
    return sorted(int(entry.game[0]) for batch in rig.batches for entry in batch)


async def send_to_each_partition(*rigs):
    for rig in rigs:
        rig.batches.clear()
    for partition in range(PARTITIONS):
        await rigs[0].add(partition=partition)
    await eventually(lambda: sum(len(partitions_handled(rig)) for rig in rigs) >= PARTITIONS)


async def test_copies_share_the_partitions_and_one_that_stops_hands_its_own_over(
    new_copy, monkeypatch
):
    monkeypatch.setattr(leases, "LEASE_MS", 3_600_000)  # So that none can run out.
    first = await new_copy()
    await sharing(first)
    second = await new_copy()
    await sharing(first, second)
    await send_to_each_partition(first, second)
    for rig in (first, second):
        assert partitions_handled(rig) == rig.service.partitions
    held = {each: rig.context.copy_id for rig in (first, second) for each in rig.service.partitions}
    assert await leases.assignment(first.context.redis, [NAME], range(PARTITIONS)) == {NAME: held}

    await first.service.stop()
    await sharing(second)
    await send_to_each_partition(second)


async def test_a_copy_renews_its_lease_while_it_finishes_the_batches_that_it_hands_over(
    new_copy, monkeypatch
):
    monkeypatch.setattr(leases, "LEASE_MS", 3_600_000)
    monkeypatch.setattr(broker, "DRAIN_SECONDS", 3_600)
    monkeypatch.setattr(partition_lease, "RENEW_EVERY_SECONDS", 0.01)
    busy, begun, finish = await new_copy(), [], asyncio.Event()

    async def slowly(entries):
        begun.extend(entries)
        await finish.wait()

    busy.before = slowly
    try:
        await sharing(busy)
        for partition in range(PARTITIONS):
            await busy.add(partition=partition)
        await eventually(lambda: len(begun) == PARTITIONS, "a batch of each partition")
        second = await new_copy()
        await eventually(lambda: len(second.service.partitions) == 2, "the second copy's share")
        holders = await leases.assignment(busy.context.redis, [NAME], range(PARTITIONS))
        assert list(holders[NAME].values()).count(busy.context.copy_id) == 2
    finally:
        finish.set()
    await sharing(busy, second)


async def test_the_partitions_of_a_copy_that_died_pass_on_with_what_it_had_read(
    new_copy, redis_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(leases, "LEASE_MS", 500)
    dead = Rig(redis_url, tmp_path)
    await dead.add("unfinished")
    inbox = (await dead.redis.keys("*inbox*"))[0]
    await dead.redis.xgroup_create(inbox, NAME, "0")
    await dead.redis.xreadgroup(NAME, "dead", {inbox: ">"})
    await leases.renew(dead.context.redis, NAME, "dead", range(PARTITIONS))
    await dead.close()

    heir = await new_copy()
    await sharing(heir)
    await heir.handled("unfinished")


async def test_a_lease_is_not_granted_while_another_copy_has_it(new_copy, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_MS", 3_600_000)
    redis = (await new_copy()).context.redis
    assert await leases.renew(redis, "audit", "a", [0, 1]) == {"a": {0, 1}}
    assert await leases.renew(redis, "audit", "b", [1, 2]) == {"a": {0, 1}, "b": {2}}
    assert await leases.renew(redis, "audit", "a", [0]) == {"a": {0}, "b": {2}}
    assert await leases.renew(redis, "audit", "b", [1, 2]) == {"a": {0}, "b": {1, 2}}
    assert await leases.assignment(redis, ["audit"], range(4)) == {
        "audit": {0: "a", 1: "b", 2: "b", 3: None}
    }


async def test_a_lease_from_the_future_has_run_out(new_copy):
    rig = await new_copy()
    await rig.redis.hset(leases.leases_key("audit"), "ahead", f"{10**13} 0")
    assert await leases.renew(rig.context.redis, "audit", "a", [0]) == {"a": {0}}


async def test_a_copy_whose_handler_hangs_loses_its_partitions(new_copy, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_MS", 500)
    hung, other = await new_copy(), await new_copy()
    await sharing(hung, other)
    monkeypatch.setattr(hung.context.health, "stalled", lambda: [(NAME, "a stream")])
    await sharing(other)


async def test_a_partition_that_was_handed_over_does_not_count_as_stalled(new_copy, monkeypatch):
    rig = await new_copy()
    await send_to_each_partition(rig)
    await rig.service.stop()
    monkeypatch.setattr(health, "STALLED_SECONDS", -1)
    assert [loop for name, loop in rig.context.health.stalled() if name == NAME] == []


def cut_off(rig, partition, monkeypatch):
    """As from the node of a cluster that has this partition."""
    pipeline = rig.context.redis.pipeline

    async def unless_cut_off(to, *more):
        if to == partition:
            raise RedisUnavailableError("cut off")
        return await pipeline(to, *more)

    monkeypatch.setattr(rig.context.redis, "pipeline", unless_cut_off)


async def test_a_partition_that_its_copy_cannot_reach_is_read_by_the_others(new_copy, monkeypatch):
    monkeypatch.setattr(partition_lease, "GIVE_UP_SECONDS", 0)
    first, second = await new_copy(), await new_copy()
    await sharing(first, second)
    unreachable = first.service.partitions[0]
    with monkeypatch.context() as patch:
        patch.setattr(partition_lease, "ORPHAN_SECONDS", 0.2)
        cut_off(first, unreachable, patch)
        await first.redis.delete(keys_of(unreachable).inbox(NAME))  # Ends the read under way.
        await first.add("a", partition=unreachable)
        await second.handled("a")
    await sharing(first, second)


async def test_a_copy_that_cannot_reach_the_leases_reads_every_partition(new_copy, monkeypatch):
    first, second = await new_copy(), await new_copy()
    await sharing(first, second)
    monkeypatch.setattr(partition_lease, "ORPHAN_SECONDS", 0.2)
    cut_off(first, META, monkeypatch)
    await second.service.stop()
    await send_to_each_partition(first)
    assert partitions_handled(first) == list(range(PARTITIONS))
