"""A room is everyone on this gateway who follows one game. It hears each view once for them all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

from stoneage.gateway.live.wire import text_frame
from stoneage.history.ids import partition_of
from stoneage.history.record import Record
from stoneage.store.readmodels.queries import updates_channel
from stoneage.store.readmodels.views import Names, News, by_viewer
from stoneage.store.redis.pubsub import Listener, Listeners


class Follower(Protocol):
    def offer(self, news: News, frames: dict[int | None, bytes]) -> None:
        """`frames` has the update for spectators, and for each seat that sees more."""

    def fall_behind(self) -> None:
        """Something may have changed that no news told of."""


def update_frame(view: bytes, commits: bytes, more: bytes = b"") -> bytes:
    return text_frame(b'{"type":"update",%b"view":%b,"commits":[%b]}' % (more, view, commits))


class Room:
    def __init__(self, listener: Listener, channel: str) -> None:
        self.channel = listener.listen(channel, self.hear)
        self.followers: set[Follower] = set()
        self.occupants = 0
        self._names: Names | None = None
        self._revision = -1
        self._changed: asyncio.Event | None = None

    def learn(self, record: Record) -> Names:
        """The names to show, from the newest record that any follower has read."""
        if self._names is None or record.revision >= self._revision:
            self._names, self._revision = Names(record), record.revision
        return self._names

    def next_change(self) -> asyncio.Event:
        """Take this before reading, and wait on it after, and no change slips between."""
        if self._changed is None:
            self._changed = asyncio.Event()
        return self._changed

    def hear(self, message: bytes) -> None:
        if self._changed is not None:
            self._changed.set()
            self._changed = None
        if not self.followers:
            return
        if not message:
            for follower in self.followers:
                follower.fall_behind()
            return
        news = News.parse(message)
        frames = {}
        if self._names is not None:
            for seat, view in by_viewer(news.views).items():
                frames[seat] = update_frame(self._names.join(view), news.commits)
        for follower in self.followers:
            follower.offer(news, frames)


class Rooms:
    def __init__(self, listeners: Listeners) -> None:
        self.closing = False
        self._listeners = listeners
        self._rooms: dict[str, Room] = {}

    @asynccontextmanager
    async def enter(self, game: str) -> AsyncIterator[Room]:
        listener, name = self._listeners.of(partition_of(game)), updates_channel(game)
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
                del room.channel  # The two refer to each other.

    def close(self) -> None:
        """Lets long polls and event streams end, so that the server can stop."""
        self.closing = True
        for room in self._rooms.values():
            room.next_change().set()
