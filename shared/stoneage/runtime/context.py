"""What the services of one process share. This is the one place where it is wired together."""

import re
import secrets
import socket
import time

from stoneage.runtime.health import Health
from stoneage.runtime.settings import Settings
from stoneage.store.archive import Archive
from stoneage.store.games import Games
from stoneage.store.logs import Logs
from stoneage.store.node import Nodes
from stoneage.store.redis import Redis
from stoneage.store.registry import Census, shared_secret


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Context:
    def __init__(self, settings: Settings, redis_url: str) -> None:
        self.settings = settings
        self.redis = Redis(redis_url)
        self.archive = Archive(settings.archive_location)
        self.logs = Logs(self.redis, self.archive)
        self.games = Games(self.redis, settings.cached_games)
        self.nodes = Nodes(self.redis)
        self.health = Health()
        # Kept fresh by the process that runs the services.
        self.census = Census()
        host = re.sub(r"[^A-Za-z0-9.-]", "", socket.gethostname())
        self.copy = f"{host}-{secrets.token_hex(4)}"
        self._secret = settings.secret.get_secret_value() if settings.secret else None

    @property
    def partitions(self) -> range:
        return range(self.census.partitions)

    async def secret(self) -> bytes:
        if self._secret is None:
            self._secret = await shared_secret(self.redis)
        return self._secret.encode()
