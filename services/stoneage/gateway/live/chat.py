"""Sends a table's chat to the sockets that ask for it, apart from the path of a move."""

import asyncio
from weakref import WeakKeyDictionary

from stoneage.archive.files import ArchiveError
from stoneage.gateway.games.chat import Conversation, is_open
from stoneage.gateway.live.connection import Connection
from stoneage.gateway.live.rooms import Rooms
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.ids import AccountId, GameId
from stoneage.runtime.context import Context
from stoneage.schemas.chat import Chat, ChatHistory, Said
from stoneage.store.chat import messages
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import RETRY_SECONDS


class ChatRooms:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rooms = Rooms(context.listeners, messages.channel)
        # By the change that will outdate it. So a message costs one read, however many follow it.
        self._reads: WeakKeyDictionary[asyncio.Event, asyncio.Task[Conversation]] = (
            WeakKeyDictionary()
        )

    async def follow(self, game: GameId, reader: AccountId | None, to: Connection) -> None:
        """Runs until it is cancelled, and waits out an outage as the game's updates do."""
        while True:
            try:
                await self._follow(game, reader, to)
            except (RedisUnavailableError, ArchiveError):
                await asyncio.sleep(RETRY_SECONDS)

    async def _follow(self, game: GameId, reader: AccountId | None, to: Connection) -> None:
        async with self._rooms.enter(game) as room:
            # Not a shared read: a player may have left since, of which the room hears nothing.
            changed = room.next_change()
            sent, conversation = None, await self._read(game)
            while True:
                history = await conversation.shown_to(self._context, reader)
                if history != sent:
                    await to.send(_news(sent, history).model_dump_json())
                    sent = history
                await changed.wait()
                changed = room.next_change()
                if changed not in self._reads:
                    self._reads[changed] = asyncio.create_task(self._read(game))
                conversation = await asyncio.shield(self._reads[changed])

    async def _read(self, game: GameId) -> Conversation:
        context = self._context
        # The record comes second, so that it knows of every author.
        said = await messages.of(context.redis, game)
        if (record := await context.logs.record(game)) is None:
            raise Problem(ErrorCode.NO_SUCH_GAME)
        return Conversation(record, said, await is_open(context, game, record))


def _news(sent: ChatHistory | None, now: ChatHistory) -> Chat | Said:
    if sent is not None and sent.open == now.open:
        known = len(sent.messages)
        if now.messages[:known] == sent.messages:
            return Said(type="said", messages=now.messages[known:])
    return Chat(type="chat", messages=now.messages, open=now.open, platform=now.platform)
