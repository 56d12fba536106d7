"""What one WebSocket is sent: every commit once and in order, with the view that it leads to."""

import asyncio

import orjson

from stoneage.archive.files import ArchiveError
from stoneage.gateway.access.tokens import TokenClaims, seat_of
from stoneage.gateway.games import snapshots
from stoneage.gateway.live.rooms import Room, update_frame
from stoneage.gateway.live.wire import Wire
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.history.commit import hash_in
from stoneage.runtime.context import Context
from stoneage.store.readmodels.views import News
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.outage import RETRY_SECONDS

# Keeps a frame under the megabyte at which many clients give up.
MAX_COMMITS_A_FRAME = 1_000


class Subscriber:
    def __init__(
        self,
        context: Context,
        game: str,
        room: Room,
        claims: TokenClaims | None,
        after: int,
        wire: Wire,
    ) -> None:
        self._context = context
        self._game = game
        self._room = room
        self._claims = claims
        self._seat = seat_of(claims)
        self._wire = wire
        # The last commit that the client has. Its hash is unknown until one has been sent.
        self.seq = after
        self._hash: str | None = None
        # The hash of the last view that was sent, and the names in it.
        self._shown: str | None = None
        self._names: list[str | None] = []
        self._behind = True
        self._reading = False
        self._wake = asyncio.Event()

    def offer(self, news: News, frames: dict[int | None, bytes]) -> None:
        if self._behind or self._reading or self._hash is None or self._shown is None:
            self.fall_behind()
        elif news.follows == self._hash:
            self.seq = news.seq
            self._hash = self._shown = news.hash
            self._wire.push(frames.get(self._seat) or frames[None])
        elif news.hash != self._shown:
            self.fall_behind()

    def fall_behind(self) -> None:
        self._behind = True
        self._wake.set()

    async def run(self) -> None:
        while True:
            if self._behind:
                await self._try_to_catch_up()
            else:
                self._wake.clear()
                await self._wake.wait()

    async def _try_to_catch_up(self) -> None:
        self._behind, self._reading = False, True
        try:
            await self._catch_up()
        except (RedisUnavailableError, ArchiveError, Problem) as error:
            if isinstance(error, Problem) and error.kind is not ErrorCode.UNAVAILABLE:
                raise
            self._behind = True
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._reading = False

    async def _catch_up(self) -> None:
        snapshot = await snapshots.current(self._context, self._game)
        if self._claims is not None and not self._claims.current(snapshot.record):
            raise Problem(ErrorCode.BAD_TOKEN)
        names, showing = self._room.learn(snapshot.record), (snapshot.hash, snapshot.record.names)
        if showing == (self._shown, self._names):
            return
        commits = await self._commits_up_to(snapshot.seq)
        view = names.join(snapshot.view(self._seat))
        more = b'"seat":%b,' % orjson.dumps(self._seat) if self._shown is None else b""
        for start in range(0, len(commits) or 1, MAX_COMMITS_A_FRAME):
            some = b",".join(commits[start : start + MAX_COMMITS_A_FRAME])
            await self._wire.drained()
            self._wire.push(update_frame(view, some, more))
        self._shown, self._names = showing
        if snapshot.seq >= self.seq:
            self.seq, self._hash = snapshot.seq, snapshot.hash

    async def _commits_up_to(self, seq: int) -> list[bytes]:
        logs = self._context.logs
        if self._hash is None:
            return [entry.commit for entry in await logs.entries(self._game, self.seq, seq)]
        entries = await logs.entries(self._game, self.seq - 1, max(seq, self.seq))
        if not entries or hash_in(entries[0].commit) != self._hash:
            raise Problem(ErrorCode.HISTORY_CHANGED)
        return [entry.commit for entry in entries[1:]]
