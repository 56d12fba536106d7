"""Whose `X-Forwarded-For` is believed. uvicorn knows only addresses, so this looks up names."""

import asyncio
import math
import time
from collections.abc import Sequence
from typing import Any

from starlette.types import Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from stoneage.config.addresses import is_host_name
from stoneage.network.names import addresses_of
from stoneage.observability.logs import logger

# A proxy in a container may start after the gateway, and come back at another address.
LOOK_UP_EVERY_SECONDS = 10.0
# The key under which a request's scope keeps the other end of its connection.
PEER = "stoneage.peer"


class TrustedProxies:
    """ASGI middleware that gives a request its client's address in place of its proxy's."""

    def __init__(self, app: Any, proxies: Sequence[str]) -> None:
        self._app = app
        self._fixed = [proxy for proxy in proxies if not is_host_name(proxy)]
        # None until a name has been looked up.
        self._named: dict[str, list[str] | None] = dict.fromkeys(filter(is_host_name, proxies))
        self._trusting: Any = ProxyHeadersMiddleware(app, self._fixed) if proxies else app
        self._looked_up = -math.inf

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._named and time.monotonic() - self._looked_up > LOOK_UP_EVERY_SECONDS:
            await self.look_up()
        scope[PEER] = scope.get("client")
        await self._trusting(scope, receive, send)

    async def look_up(self) -> None:
        if not self._named:
            return
        self._looked_up = time.monotonic()
        answers = await asyncio.gather(*map(addresses_of, self._named))
        for name, found in zip(self._named, answers, strict=True):
            if not found and self._named[name] != []:
                logger("gateway").warning(
                    f"STONEAGE_TRUSTED_PROXIES: {name} has no address, and is not trusted until "
                    "it has one"
                )
            self._named[name] = found
        trusted = [*self._fixed, *(address for found in answers for address in found)]
        self._trusting = ProxyHeadersMiddleware(self._app, trusted)
