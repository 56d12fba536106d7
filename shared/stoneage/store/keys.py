"""The name of everything in Redis. All keys of a partition share a hash tag."""

from functools import cache
from typing import NamedTuple

from stoneage.catalog import CATALOG

# Not a partition of games: what belongs to the server as a whole.
META = -1

# The services that a game can be handed to. The projection reads the feed instead.
INBOXES = tuple(entry.name for entry in CATALOG if entry.inbox and entry.name != "projection")


def tag(partition: int) -> str:
    return "meta" if partition == META else f"p{partition}"


class Keys(NamedTuple):
    prefix: str

    def log(self, game: str) -> str:
        return f"{self.prefix}log:{game}"

    def game(self, game: str) -> str:
        """The head of a game's log, and its record of names and ids."""
        return f"{self.prefix}game:{game}"

    def view(self, game: str) -> str:
        return f"{self.prefix}view:{game}"

    def news(self, game: str) -> str:
        return f"{self.prefix}news:{game}"

    def inbox(self, service: str) -> str:
        return f"{self.prefix}inbox:{service}"

    def replies(self, copy: str) -> str:
        return f"{self.prefix}replies:{copy}"

    def named(self, name: str) -> str:
        return f"{self.prefix}{name}"

    @property
    def feed(self) -> str:
        return f"{self.prefix}feed"

    @property
    def dead(self) -> str:
        return f"{self.prefix}dead"

    @property
    def due(self) -> str:
        """Every game in Redis, by when the table should next look at it."""
        return f"{self.prefix}due"

    @property
    def clocks(self) -> str:
        return f"{self.prefix}clocks"

    @property
    def pulse(self) -> str:
        """When the table last swept, and when the last outage ended."""
        return f"{self.prefix}pulse"

    @property
    def lobby(self) -> str:
        return f"{self.prefix}lobby"

    @property
    def owned(self) -> str:
        """`owner:created_ms:game` for each game that an API key made, in that order."""
        return f"{self.prefix}owned"


@cache
def keys_of(partition: int) -> Keys:
    return Keys(f"stoneage:{{{tag(partition)}}}:")
