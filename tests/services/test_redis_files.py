"""What was deleted from Redis leaves its files too."""

from redis import Redis as Client

from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.store.redis.aof import rewrite_files
from stoneage.store.redis.client import Redis
from tests.support.archiving import files_holding


async def test_a_snapshot_is_rewritten_where_there_is_one_and_made_nowhere_else(tmp_path):
    with EmbeddedRedis(tmp_path) as embedded, Client.from_url(embedded.url) as client:
        redis, snapshot = Redis(embedded.url), embedded.folder / "dump.rdb"
        await rewrite_files(redis, [0])
        assert not snapshot.exists()
        client.config_set("save", "3600 1")
        client.set("name", "Quartz")
        client.save()
        client.config_resetstat()  # As after a restart.
        client.delete("name")
        assert snapshot in files_holding(tmp_path, "Quartz")
        await rewrite_files(redis, [0])
        await redis.close()
        assert files_holding(tmp_path, "Quartz") == []
