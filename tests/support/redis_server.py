"""A real Redis for tests: from testcontainers where Docker answers, else the embedded one."""

from contextlib import contextmanager

from docker.errors import DockerException
from testcontainers.community.redis import RedisContainer

from stoneage.embedded.binary import PINNED_VERSION
from stoneage.embedded.launcher import EmbeddedRedis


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
