"""The browser's cookies, and whether a request comes from one of our own pages."""

from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Scope

from stoneage.config.settings import Settings

# Browsers keep no cookie for longer.
LONGEST_SECONDS = 400 * 24 * 3600


def is_own_origin(scope: Scope, settings: Settings) -> bool:
    """No page can set these headers. A request with neither is a page's own GET, or a program's."""
    headers = HTTPConnection(scope).headers
    if (site := headers.get("sec-fetch-site")) is not None:
        return site == "same-origin"
    if (origin := headers.get("origin")) is None:
        return True
    host = origin.partition("://")[2]
    public = urlsplit(settings.public_url or "")
    if host == public.netloc:
        return origin == f"{public.scheme}://{host}"
    return host in (headers.get("host"), headers.get("x-forwarded-host"))


def _is_https(scope: Scope, settings: Settings) -> bool:
    """Whether the browser uses HTTPS, which a proxy may not have told us."""
    headers, public = HTTPConnection(scope).headers, urlsplit(settings.public_url or "")
    if (origin := headers.get("origin")) is not None:
        return origin.startswith("https:")
    at_public_url = public.scheme == "https" and headers.get("host") == public.netloc
    return at_public_url or scope["scheme"] in ("https", "wss")


class Cookie(NamedTuple):
    """Over HTTPS its name has a prefix, with which no page on plain HTTP can plant it."""

    name: str

    def read(self, scope: Scope, settings: Settings) -> str | None:
        connection = HTTPConnection(scope)
        plain = None if _is_https(scope, settings) else connection.cookies.get(self.name)
        # A page on plain HTTP, which anyone on the network can forge, can open a secure socket.
        if connection.headers.get("origin", "").startswith("http:"):
            return plain
        return connection.cookies.get(self._secure_name(settings), plain)

    def set(
        self, response: Response, scope: Scope, settings: Settings, value: str, seconds: int
    ) -> None:
        secure = _is_https(scope, settings)
        response.set_cookie(
            self._secure_name(settings) if secure else self.name,
            value,
            max_age=min(seconds, LONGEST_SECONDS),
            path=f"{settings.path_prefix}/",
            secure=secure,
            httponly=True,
            samesite="strict",
        )

    def clear(self, response: Response, scope: Scope, settings: Settings) -> None:
        self.set(response, scope, settings, "", 0)

    def _secure_name(self, settings: Settings) -> str:
        # `__Host-` also keeps other subdomains out, but is allowed only for the path `/`.
        return f"__Secure-{self.name}" if settings.path_prefix else f"__Host-{self.name}"


SESSION_COOKIE = Cookie("stoneage_session")
