"""What routes have in common: finding the game, reading the token, and answering with JSON."""

from typing import Annotated, Any, NamedTuple

import orjson
from fastapi import APIRouter, Depends, Path, Request, Response

from stoneage.gateway.access import tokens
from stoneage.gateway.access.limits import address_of
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.dependencies import Dependencies
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.protocol.parsing import JsonRoute
from stoneage.history.record import Record
from stoneage.store.platforms import api_keys


def new_router(tag: str) -> APIRouter:
    return APIRouter(route_class=JsonRoute, tags=[tag])


def json_response(data: Any, status: int = 200) -> Response:
    body = data if isinstance(data, bytes) else orjson.dumps(data)
    return Response(body, status, media_type="application/json")


def dependencies_of(request: Request) -> Dependencies:
    deps: Dependencies = request.app.state.deps
    return deps


def _bearer(request: Request) -> str | None:
    """None with no `Authorization`; empty with one of another kind."""
    if (header := request.headers.get("authorization")) is None:
        return None
    scheme, _, credentials = header.partition(" ")
    return credentials.strip() if scheme.lower() == "bearer" else ""


async def _key(request: Request) -> str | None:
    """The id of the request's API key; None if it has no `Authorization`."""
    if (bearer := _bearer(request)) is None:
        return None
    key = await api_keys.identify(dependencies_of(request).context.redis, bearer)
    if key is None:
        raise Problem(ErrorCode.BAD_KEY)
    return key


class Platform(NamedTuple):
    deps: Dependencies
    key: str


async def _platform(request: Request) -> Platform:
    if (key := await _key(request)) is None:
        raise Problem(ErrorCode.BAD_KEY)
    await dependencies_of(request).limits.costly_request(address_of(request.scope), key)
    return Platform(dependencies_of(request), key)


OptionalKey = Annotated[str | None, Depends(_key)]
AsPlatform = Annotated[Platform, Depends(_platform)]


class GameRequest(NamedTuple):
    """A request about one game: with a token, with the API key that created it, or with neither."""

    deps: Dependencies
    address: str
    game: str
    record: Record
    claims: TokenClaims | None
    key: str | None = None

    async def count_as_costly(self) -> None:
        await self.deps.limits.costly_request(self.address, self.key)

    @property
    def seat(self) -> int | None:
        return tokens.seat_of(self.claims)

    @property
    def player(self) -> TokenClaims:
        if self.claims is None or self.claims.kind != "seat":
            raise Problem(ErrorCode.BAD_TOKEN)
        return self.claims


async def _call(request: Request, game: Annotated[str, Path(alias="id")]) -> GameRequest:
    deps, bearer = dependencies_of(request), _bearer(request)
    address, claims = address_of(request.scope), None
    key = await _key(request) if bearer and bearer.startswith(api_keys.PREFIX) else None
    record = await deps.record_for(game, address, key)
    if key is not None and key != record.owner:
        raise Problem(ErrorCode.NOT_YOUR_GAME)
    if key is None and bearer is not None:
        claims = tokens.verify(await deps.context.secret(), game, record, bearer)
    return GameRequest(deps, address, game, record, claims, key)


AsAnyone = Annotated[GameRequest, Depends(_call)]


async def _seated(call: AsAnyone) -> GameRequest:
    return call._replace(claims=call.player)


async def _owning(call: AsAnyone) -> GameRequest:
    if call.key is None:
        raise Problem(ErrorCode.BAD_KEY)
    return call


AsPlayer = Annotated[GameRequest, Depends(_seated)]
AsOwner = Annotated[GameRequest, Depends(_owning)]
