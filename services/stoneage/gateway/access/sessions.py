"""The session of a request or a socket.

A gateway keeps the sessions that it has looked up, so that a move costs no call to Redis. It trusts
them only while it hears the channel on which every change to a session is announced.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from starlette.types import Scope

from stoneage.gateway.access.cookies import SESSION_COOKIE, is_own_origin
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.runtime.context import Context
from stoneage.store.partitions import META
from stoneage.store.people import sessions
from stoneage.store.people.sessions import Session
from stoneage.store.redis.errors import RedisUnavailableError
from stoneage.store.redis.pubsub import Channel

# The bearer that stands for the browser's cookie. No other site's form or link can send a bearer.
COOKIE = "cookie"
CACHED_ACCOUNTS = 50_000
RETRY_SECONDS = 5.0


def is_session(bearer: str | None) -> bool:
    """Whether the bearer is meant as a session, and not as a seat's token or an API key."""
    return bearer is not None and (bearer == COOKIE or bearer.startswith(sessions.PREFIX))


class _Cached(NamedTuple):
    session: Session
    until: float


class Sessions:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._channel: Channel | None = None
        # By account, and then by token.
        self._cached: LRUCache[str, dict[str, _Cached]] = LRUCache(CACHED_ACCOUNTS)
        self._changed: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def identify(self, bearer: str | None, scope: Scope, *, fresh: bool = False) -> Session:
        """Raises `bad_session`, or `foreign_origin` for the cookie. `fresh` always asks Redis."""
        token = self._cookie(scope) if bearer == COOKIE else bearer
        if not token or (account := sessions.holder_of(token)) is None:
            raise Problem(ErrorCode.BAD_SESSION)
        listening, now = self._listen().live.is_set(), time.monotonic()
        # Taken before Redis is asked. A change meanwhile drops it, and with it the stale answer.
        of_account = self._cached.setdefault(account, {})
        cached = of_account.get(token)
        if cached and listening and not fresh and now < cached.until:
            return cached.session
        found = await sessions.use(self._context.redis, account, sessions.id_of(token))
        if found is None:
            of_account.pop(token, None)
            raise Problem(ErrorCode.BAD_SESSION)
        of_account[token] = _Cached(found.session, now + found.good_for_ms / 1000)
        return found.session

    async def ended(self, session: Session) -> None:
        """Returns once the session has been ended or has expired. Waiting counts as using it."""
        self._listen()
        while True:
            changed = self._changed.setdefault(session.account, asyncio.Event())
            seconds = RETRY_SECONDS
            with suppress(RedisUnavailableError):
                found = await sessions.use(self._context.redis, session.account, session.id)
                if found is None:
                    return
                seconds = found.good_for_ms / 1000
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), seconds)

    def _cookie(self, scope: Scope) -> str | None:
        if not is_own_origin(scope, self._context.settings):
            raise Problem(ErrorCode.FOREIGN_ORIGIN)
        return SESSION_COOKIE.read(scope, self._context.settings)

    def _listen(self) -> Channel:
        if self._channel is None:
            listener = self._context.listeners.of(META)
            self._channel = listener.listen(sessions.CHANGES, self._on_change)
        return self._channel

    def _on_change(self, message: bytes) -> None:
        """An empty message means that others may have been missed."""
        for account in [message.decode()] if message else [*self._cached, *self._changed]:
            self._cached.pop(account, None)
            if changed := self._changed.pop(account, None):
                changed.set()
