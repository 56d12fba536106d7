"""Writing the read models: each game's view, the lobby, and each API key's list of games."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from stoneage.history.ids import GameId, Seq, partition_of
from stoneage.store.events.records import update_record
from stoneage.store.keys import keys_of
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

# In each partition. Older games still open by their id.
MAX_GAMES_LISTED_FOR_A_KEY = 100_000

# Which of the projection's two streams an entry came from.
Source = Literal["feed", "inbox"]


class Listing(NamedTuple):
    """A game's place in the lobby and in its API key's list."""

    created_ms: int
    in_lobby: bool


class ViewUpdate(NamedTuple):
    game: GameId
    seq: Seq
    hash: str
    views: bytes
    # Subscribers get this, followed by the views.
    heading: bytes
    # None leaves the lists as they are.
    listing: Listing | None


async def write_views(
    redis: Redis,
    partition: int,
    updates: Sequence[ViewUpdate],
    handled: Sequence[bytes],
    source: Source,
) -> None:
    """Stores and publishes the views, and acknowledges the entries that led to them."""
    keys, call = keys_of(partition), FunctionCall("project")
    inbox = call.key(keys.inbox("projection"))
    stream = call.key(keys.feed) if source == "feed" else inbox
    command = call.command(
        updates=[
            {
                "game": update.game,
                "record": call.key(keys.game(update.game)),
                "log": call.key(keys.log(update.game)),
                "view": call.key(keys.view(update.game)),
                "channel": keys.updates(update.game),
                "seq": update.seq,
                "hash": update.hash,
                "views": update.views,
                "heading": update.heading,
                "listing": update.listing._asdict() if update.listing else None,
            }
            for update in updates
        ],
        lobby=call.key(keys.lobby),
        owned=_owned_list(call, partition),
        refresh_inbox=inbox,
        source={"stream": stream, "group": "projection", "keep": source == "feed"},
        handled=list(handled),
    )
    await redis.call(partition, *command)


async def list_for_owner(redis: Redis, owner: str, game: GameId, created_ms: int) -> None:
    """Adds a game to an API key's list. For a game in Redis, `write_views` does that."""
    partition, call = partition_of(game), FunctionCall("list_for_owner")
    owned = _owned_list(call, partition)
    command = call.command(owned=owned, owner=owner, game=game, created_ms=created_ms)
    await redis.call(partition, *command)


async def unlist(redis: Redis, game: GameId) -> None:
    """Takes a waiting game out of the lobby. The mark in its record keeps it out."""
    partition = partition_of(game)
    await update_record(redis, game, {"unlisted": "1"})
    await redis.call(partition, "ZREM", keys_of(partition).lobby, game)


async def prune_lobby(redis: Redis, partition: int) -> None:
    """Takes the games that have no log out of the lobby."""
    keys = keys_of(partition)
    for game in await redis.call(partition, "ZRANGE", keys.lobby, 0, -1):
        if not await redis.call(partition, "EXISTS", keys.log(game.decode())):
            await redis.call(partition, "ZREM", keys.lobby, game)


def _owned_list(call: FunctionCall, partition: int) -> dict[str, object]:
    return {"key": call.key(keys_of(partition).owned), "max_games": MAX_GAMES_LISTED_FOR_A_KEY}
