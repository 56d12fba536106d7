"""Writing read models: each game's view, the lobby, and each API key's list of games."""

from collections.abc import Sequence
from typing import NamedTuple

from stoneage.history.game import Game
from stoneage.store.keys import keys_of
from stoneage.store.readmodels.views import News, render
from stoneage.store.redis.client import Redis, Word

# In each partition. Older games still open by their id.
MAX_GAMES_LISTED_FOR_A_KEY = 100_000


class Update(NamedTuple):
    game: Game
    # The last commits of the game, for those who follow it live.
    commits: Sequence[bytes] = ()
    relist: bool = True


async def store(
    redis: Redis,
    partition: int,
    updates: Sequence[Update],
    stream: str | None = None,
    handled: Sequence[bytes] = (),
) -> None:
    """Stores and announces the views, and acknowledges the entries of `stream` that led to them."""
    keys = keys_of(partition)
    touched = [stream or keys.feed, keys.lobby, keys.owned, keys.inbox("projection")]
    args: list[Word] = [keys.prefix, MAX_GAMES_LISTED_FOR_A_KEY, len(handled)]
    args += (int(stream != keys.feed), *handled)
    for game, commits, relist in updates:
        touched += (keys.game(game.id), keys.log(game.id), keys.view(game.id))
        args += (game.id, game.seq, game.hash or "", render(game), News.heading(game, commits))
        args += (sortable(game.created_ms), int(_in_lobby(game))) if relist else ("", "")
    await redis.fcall(partition, "project", touched, args)


def sortable(ms: int) -> str:
    return f"{ms:013}"


def _in_lobby(game: Game) -> bool:
    return game.state.status == "waiting" and game.created is not None and game.created.public
