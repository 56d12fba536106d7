"""A room is everyone on this gateway who follows one game. They share one Redis subscription."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Protocol

from stoneage.gateway.live.broadcast import Broadcast
from stoneage.history.ids import GameId, partition_of
from stoneage.history.record import Record
from stoneage.store.readmodels.queries import updates_channel
from stoneage.store.readmodels.views import Announcement
from stoneage.store.redis.pubsub import Listener, Listeners


class Follower(Protocol):
    def offer(self, broadcast: Broadcast) -> None:
        """The game has a new view."""

    def resync(self) -> None:
        """The game may have changed with no announcement, so it must be read again."""


class Room:
    def __init__(self, listener: Listener, channel: str) -> None:
        self.channel = listener.listen(channel, self._on_message)
        # The WebSockets. Long polls and event streams only wait for `next_change`.
        self.followers: set[Follower] = set()
        self.occupants = 0
        self._record: Record | None = None
        self._changed: asyncio.Event | None = None

    def newest_record(self, record: Record) -> Record:
        """Keeps the newest record that any follower has read. Broadcasts show its names."""
        if self._record is None or record.revision >= self._record.revision:
            self._record = record
        return self._record

    def next_change(self) -> asyncio.Event:
        """Get this before reading the game and wait on it afterwards, to miss no change between."""
        if self._changed is None:
            self._changed = asyncio.Event()
        return self._changed

    def _on_message(self, message: bytes) -> None:
        if self._changed is not None:
            self._changed.set()
            self._changed = None
        if not self.followers:
            return
        # A message is empty when the record has changed, or the subscription was interrupted.
        if not message or self._record is None:
            for follower in self.followers:
                follower.resync()
            return
        broadcast = Broadcast(Announcement.parse(message), self._record)
        for follower in self.followers:
            follower.offer(broadcast)


class Rooms:
    def __init__(
        self, listeners: Listeners, channel_of: Callable[[GameId], str] = updates_channel
    ) -> None:
        self.closing = False
        self._channel_of = channel_of
        self._listeners = listeners
        self._rooms: dict[GameId, Room] = {}

    @asynccontextmanager
    async def enter(self, game: GameId) -> AsyncIterator[Room]:
        listener, name = self._listeners.of(partition_of(game)), self._channel_of(game)
        if (room := self._rooms.get(game)) is None:
            room = self._rooms[game] = Room(listener, name)
        room.occupants += 1
        try:
            await room.channel.subscribed()
            yield room
        finally:
            room.occupants -= 1
            if not room.occupants:
                del self._rooms[game]
                listener.leave(name)
                # The room and its channel refer to each other, and a cycle is freed late.
                del room.channel

    def close(self) -> None:
        """Lets long polls and event streams end, so that the server can stop."""
        self.closing = True
        for room in self._rooms.values():
            room.next_change().set()
