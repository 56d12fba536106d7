"""What the services of one process share. This is the one place where it is wired together."""

import re
import secrets
import socket
import time
from typing import TYPE_CHECKING

from stoneage.archive.files import Archive
from stoneage.config.settings import Settings
from stoneage.database.location import Location
from stoneage.observability.health import Health
from stoneage.runtime.lifecycle import LocalRules
from stoneage.runtime.marks import MarkKeeper
from stoneage.store.deployment import registry
from stoneage.store.deployment.format_gate import FormatGate
from stoneage.store.deployment.registry import Membership, shared_secret
from stoneage.store.events.cache import GameCache
from stoneage.store.events.logs import GameLogs
from stoneage.store.redis.client import Redis
from stoneage.store.redis.pubsub import Listeners
from stoneage.store.redis.server_info import Nodes

if TYPE_CHECKING:
    from stoneage.database.access import Database


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Context:
    def __init__(self, settings: Settings, redis_url: str) -> None:
        self.settings = settings
        self.redis = Redis(redis_url)
        self.listeners = Listeners(self.redis)
        self.archive = Archive(settings.archive_location)
        self.logs = GameLogs(self.redis, self.archive)
        self.database_location = Location(settings)
        self._database: Database | None = None
        self.games = GameCache(self.redis, settings.cached_games)
        # The rule services that run in this process, by name.
        self.local_rules: dict[str, LocalRules] = {}
        self.nodes = Nodes(self.redis)
        self.health = Health()
        self.marks = MarkKeeper(self.redis, self.archive, self.health)
        # The running copies and the number of partitions. Each heartbeat updates it.
        self.membership = Membership()
        self.format_gate = FormatGate()
        host = re.sub(r"[^A-Za-z0-9.-]", "", socket.gethostname())
        # This process's name in consumer groups, reply channels and the list of running copies.
        self.copy_id = f"{host}-{secrets.token_hex(4)}"
        self._secret = settings.secret.get_secret_value() if settings.secret else None

    @property
    def partitions(self) -> range:
        return range(self.membership.partitions)

    @property
    def has_database(self) -> bool:
        return self.database_location.exists

    @property
    def database(self) -> "Database":
        if self._database is None:
            # SQLAlchemy takes time and memory to load, and most services never need it.
            from stoneage.database.access import Database

            self._database = Database(self.database_location)
        return self._database

    async def close(self) -> None:
        if self._database is not None:
            self._database.close()
        await self.redis.close()

    async def refresh_membership(self) -> None:
        self.membership = await registry.membership(self.redis)
        self.format_gate.observe(self.membership, now_ms())

    async def secret(self) -> bytes:
        """The server's secret: the setting if there is one, else the one that Redis keeps."""
        if self._secret is None:
            self._secret = self.marks.stored_secret or await shared_secret(self.redis)
        return self._secret.encode()
