"""A real Redis for tests: from testcontainers where Docker answers, else the embedded one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from docker.errors import DockerException
from testcontainers.community.redis import RedisContainer

from stoneage.embedded.binary import PINNED_VERSION
from stoneage.embedded.launcher import EmbeddedRedis
from stoneage.store.redis.client import Redis


@contextmanager
def real_redis(folder):
    """Gives its URL."""
    try:
        container = RedisContainer(f"redis:{PINNED_VERSION}")
    except DockerException:
        with EmbeddedRedis(folder) as embedded:
            yield embedded.url
        return
    with container.with_command("redis-server --appendonly yes --appendfsync always"):
        yield f"redis://{container.get_container_host_ip()}:{container.get_exposed_port(6379)}"


def with_store(url, work):
    """Awaits `work(redis)` in a thread, since this one may be running an event loop."""

    async def connected():
        redis = Redis(url)
        try:
            return await work(redis)
        finally:
            await redis.close()

    with ThreadPoolExecutor(1) as own_loop:
        return own_loop.submit(asyncio.run, connected()).result()
