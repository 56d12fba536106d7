"""A Redis URL, taken apart into what redis-py's clients are built from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
    parse_url,
)
from redis.exceptions import RedisError

from stoneage.store.redis.errors import BadUrlError

REDIS_PORT = 6379
SENTINEL_PORT = 26379

# A URL does not say whether its hosts are a cluster. `Redis.mode()` finds out by asking them.
Mode = Literal["single", "sentinel", "cluster"]


class Address(NamedTuple):
    """A host and its port, or the path of a Unix socket and no port."""

    host: str
    port: int | None = None

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class RedisUrl:
    """`redis://HOSTS`, `rediss://HOSTS`, `unix:///PATH` or `redis[s]+sentinel://HOSTS/NAME`."""

    # The hosts that the URL lists: one node, some nodes of a cluster, or the Sentinels.
    seeds: tuple[Address, ...]
    tls: bool = False
    # The name under which the Sentinels know the primary. None if there are no Sentinels.
    sentinel_name: str | None = None
    # Keyword arguments for a redis-py connection: `username`, `password`, `db` and the query.
    options: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The same for a connection to a Sentinel, which has its own login and no database.
    sentinel_options: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            seeds, sentinel_name, options = _split(text)
        except ValueError as error:
            raise BadUrlError(
                "a Redis URL is redis://HOST:PORT, rediss://HOST:PORT, unix:///PATH "
                "or redis+sentinel://HOST:PORT,HOST:PORT/NAME, with any password percent-encoded"
            ) from error
        tls = options.pop("connection_class", None) is SSLConnection
        login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        url = cls(seeds, tls, sentinel_name, options, {**options, **login, "db": 0})
        try:
            url.connection_class(**options)
        except (TypeError, RedisError) as error:
            raise BadUrlError("the Redis URL has an option that redis-py does not take") from error
        return url

    @property
    def connection_class(self) -> type[AbstractConnection]:
        if self.seeds[0].port is None:
            return UnixDomainSocketConnection
        return SSLConnection if self.tls else Connection

    def pool_options(self, node: Address) -> dict[str, Any]:
        """Keyword arguments for a redis-py `ConnectionPool` to one node."""
        place = {"path": node.host} if node.port is None else node._asdict()
        return {**self.options, **place, "connection_class": self.connection_class}

    def __str__(self) -> str:
        """The hosts alone, so that it is safe to log."""
        return ",".join(map(str, self.seeds))


def _split(text: str) -> tuple[tuple[Address, ...], str | None, dict[str, Any]]:
    """The seeds, the Sentinels' name for the primary, and the options. Raises ValueError."""
    if text.startswith("unix://"):
        options = dict[str, Any](parse_url(text))
        if "path" not in options:
            raise ValueError("no path")
        return (Address(options.pop("path")),), None, options
    parts = urlsplit(text)
    # A / ? or # has cut the login short, and its start would be taken for a host, and logged.
    if (
        "@" not in parts.netloc
        and "@" in parts.path + parts.query.partition("=")[0] + parts.fragment
    ):
        raise ValueError("a password that is not percent-encoded")
    scheme, _, suffix = parts.scheme.partition("+")
    login, at, hosts = parts.netloc.rpartition("@")
    name, path, port = None, parts.path, REDIS_PORT
    if suffix == "sentinel":
        name, _, database = path.strip("/").partition("/")
        path, port = f"/{database}", SENTINEL_PORT
    if suffix not in ("", "cluster", "sentinel") or name == "":
        raise ValueError("unknown scheme, or no name")
    nodes = [urlsplit(f"//{host}") for host in hosts.split(",")]
    seeds = tuple(Address(node.hostname or "localhost", node.port or port) for node in nodes)
    # redis-py reads URLs of one host only, so it is given the rest with a stand-in for the hosts.
    options = dict[str, Any](parse_url(f"{scheme}://{login}{at}localhost{path}?{parts.query}"))
    options.pop("host", None)
    options.pop("port", None)
    return seeds, name, options
