"""The export of a game that has just ended."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from tests.support.waiting import until


@pytest.mark.slow
def test_a_download_waits_for_an_audit_service_that_is_only_starting(fleet):
    fleet.start("gateway", "table")
    game = fleet.api.create([{"name": "Ada"}, {}])
    game.post("/abort", 0).raise_for_status()
    with ThreadPoolExecutor(1) as pool, Redis.from_url(fleet.redis_url) as redis:
        export = pool.submit(game.export)
        until(lambda: redis.pubsub_shardchannels(f"*{game.id}*"), "the download to wait")
        fleet.start("audit")
        assert export.result()[-1]["signature"]["commits"] == 2
