"""Finding the primary that holds a partition: one node, under Sentinel, or in a cluster."""

import asyncio
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.crc import key_slot
from redis.exceptions import RedisError, ResponseError

from stoneage.store.keys import tag
from stoneage.store.redis.errors import BadUrlError, RedisUnavailableError

LOOKUP_SECONDS = 1.5
SENTINEL_PORT = 26379


class Address(NamedTuple):
    host: str
    port: int | None = None

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


class Topology:
    """Reads `redis://`, `rediss://`, `unix://` and `redis[s]+sentinel://hosts/name` URLs.

    Hosts may be a comma-separated list. A cluster is recognised by asking it.
    """

    def __init__(self, url: str) -> None:
        self._master: str | None = None
        try:
            self._seeds, self._options = self._parse(url)
        except ValueError as error:
            raise BadUrlError(
                "a Redis URL is redis://HOST:PORT, rediss://HOST:PORT, unix:///PATH "
                "or redis+sentinel://HOST:PORT,HOST:PORT/NAME"
            ) from error
        self._given = tuple(self._seeds)
        self._sentinel_login = {
            "username": self._options.pop("sentinel_username", None),
            "password": self._options.pop("sentinel_password", None),
            "db": 0,
        }
        self.described = ",".join(map(str, self._seeds))
        try:
            self.connection(self._seeds[0])
        except (TypeError, RedisError) as error:
            raise BadUrlError("the Redis URL has an option that redis-py does not take") from error

    @property
    def under_sentinel(self) -> bool:
        return self._master is not None

    def doubt(self) -> None:
        """Asks another node first next time: one that is cut off still answers, with old news."""
        self._seeds.append(self._seeds.pop(0))

    def connection(self, address: Address, **overrides: Any) -> AbstractConnection:
        options = {**self._options, **overrides}
        kind = options.pop("connection_class", Connection)
        if address.port is not None:
            options.update(host=address.host, port=address.port)
        # Time-outs and retries are the caller's, which knows what is safe to repeat.
        options.update(protocol=2, socket_timeout=None, driver_info=None, decode_responses=False)
        connection: AbstractConnection = kind(**options)
        return connection

    async def primary(self, partition: int) -> Address:
        problem = "no node knows the primary"
        for seed in list(self._seeds):
            try:
                async with asyncio.timeout(LOOKUP_SECONDS):
                    if address := await self._ask(seed, partition):
                        return address
            except (RedisError, OSError) as error:
                problem = str(error) or "no answer"
            # Ask the others first next time.
            self._seeds.sort(key=seed.__eq__)
        raise RedisUnavailableError(f"cannot reach Redis at {self.described}: {problem}")

    async def _ask(self, seed: Address, partition: int) -> Address | None:
        if self._master is not None:
            question = ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._master)
            found = await _once(self.connection(seed, **self._sentinel_login), *question)
            return Address(found[0].decode(), int(found[1])) if found else None
        try:
            ranges = await _once(self.connection(seed), "CLUSTER", "SLOTS")
        except ResponseError:
            return seed  # Not a cluster.
        slot, primary = key_slot(tag(partition).encode()), None
        known = list(self._given)
        for first, last, *nodes in ranges:
            members = [
                Address((host or b"").decode() or seed.host, port) for host, port, *_ in nodes
            ]
            known += members
            if first <= slot <= last:
                primary = members[0]
        # In their old order, without the nodes that have left.
        self._seeds = [each for each in dict.fromkeys(self._seeds + known) if each in known]
        return primary

    def _parse(self, url: str) -> tuple[list[Address], dict[str, Any]]:
        if url.startswith("unix://"):
            options = dict[str, Any](parse_url(url))
            if "path" not in options:
                raise ValueError
            return [Address(options["path"])], options
        parts = urlsplit(url)
        scheme, _, mode = parts.scheme.partition("+")
        login, at, hosts = parts.netloc.rpartition("@")
        path, port = parts.path, 6379
        if mode == "sentinel":
            self._master, _, path = path.strip("/").partition("/")
            path, port = f"/{path}", SENTINEL_PORT
        if mode not in ("", "cluster", "sentinel") or self._master == "":
            raise ValueError
        nodes = [urlsplit(f"//{host}") for host in hosts.split(",")]
        seeds = [Address(node.hostname or "localhost", node.port or port) for node in nodes]
        return seeds, dict(parse_url(f"{scheme}://{login}{at}localhost{path}?{parts.query}"))


async def _once(connection: AbstractConnection, *command: str) -> Any:
    try:
        await connection.send_command(*command)
        return await connection.read_response()
    finally:
        await connection.disconnect(nowait=True)
