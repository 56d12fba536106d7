"""What the read models show of a game: its views, and its place in the lists."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.history.game import Game
from stoneage.rules.table import is_deserted
from stoneage.store.readmodels.updates import Listing, Source, ViewUpdate, write_views
from stoneage.store.readmodels.views import Announcement, render
from stoneage.store.redis.client import Redis


class Update(NamedTuple):
    game: Game
    # The last commits of the game, for those who follow it live.
    commits: Sequence[bytes] = ()
    # Whether its place in the lobby or in its API key's list may have changed.
    relist: bool = True


async def store(
    redis: Redis,
    partition: int,
    updates: Sequence[Update],
    handled: Sequence[bytes] = (),
    source: Source = "feed",
) -> None:
    """Stores and publishes the views, and acknowledges the entries that led to them."""
    rendered = [
        ViewUpdate(
            game.id,
            game.seq,
            game.hash or "",
            views=render(game),
            heading=Announcement.header(game, commits),
            listing=Listing(game.created_ms, _in_lobby(game)) if relist else None,
        )
        for game, commits, relist in updates
    ]
    await write_views(redis, partition, rendered, handled, source)


def _in_lobby(game: Game) -> bool:
    public = game.created is not None and game.created.public
    return public and game.state.status == "waiting" and not is_deserted(game.state)
