"""Projection folds every commit of the feed into the views and lists that queries read.

Its inbox takes requests to write a game's view afresh, when a reader finds it missing.
"""

from collections.abc import Sequence

from stoneage.history.game import Game
from stoneage.projection.trimming import trim_feed
from stoneage.projection.views import Update, store
from stoneage.runtime.context import Context
from stoneage.runtime.service import Service
from stoneage.store.inbox import Message
from stoneage.store.keys import keys_of

TRIM_EVERY_SECONDS = 2.0


def create(context: Context) -> Service:
    service = Service(context, "projection")

    async def project(partition: int, messages: Sequence[Message]) -> None:
        by_game: dict[str, list[Message]] = {}
        for message in messages:
            by_game.setdefault(message.game, []).append(message)
            if message.fields.get(b"has_private") == b"0":
                context.games.follow(message.game, message.hash, message.commit)
        wanted = {game: seen[-1].hash for game, seen in by_game.items()}
        games = await context.games.load(partition, wanted)
        updates = [_update(game, by_game[game.id]) for game in games.values() if game.seq]
        handled = [message.id for message in messages]
        await store(context.redis, partition, updates, keys_of(partition).feed, handled)
        if context.settings.log_moves:
            for game, *_ in updates:
                service.log.info("projected", game=game.id, seq=game.seq)

    async def refresh(partition: int, messages: Sequence[Message]) -> None:
        games = await context.games.load(partition, {message.game: None for message in messages})
        updates = [Update(game) for game in games.values() if game.seq]
        inbox, handled = keys_of(partition).inbox(service.name), [each.id for each in messages]
        await store(context.redis, partition, updates, inbox, handled)

    async def trim() -> None:
        for partition in context.partitions:
            await trim_feed(context.redis, partition, context.settings.feed_retention)

    service.on_feed(project)
    service.on_inbox(refresh)
    service.every(TRIM_EVERY_SECONDS, trim)
    return service


def _update(game: Game, messages: Sequence[Message]) -> Update:
    relist = any(message.fields.get(b"service") == b"table" for message in messages)
    seqs = [int(message.fields.get(b"seq", 0)) for message in messages]
    # Commits go out only as an unbroken run up to the view; a gateway fills gaps from the log.
    unbroken = seqs == list(range(game.seq - len(seqs) + 1, game.seq + 1))
    whole = unbroken and messages[-1].hash == game.hash
    return Update(game, [message.commit for message in messages] if whole else (), relist)
