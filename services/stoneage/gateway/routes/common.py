"""What routes have in common: finding the game, reading the token, and answering with JSON."""

from typing import Annotated, Any, NamedTuple

import orjson
from fastapi import APIRouter, Depends, Path, Request, Response

from stoneage.gateway import tokens
from stoneage.gateway.limits import address_of
from stoneage.gateway.parsing import JsonRoute
from stoneage.gateway.parts import Parts
from stoneage.gateway.problems import Problem, Trouble
from stoneage.gateway.tokens import Pass
from stoneage.history.record import Record
from stoneage.store.platforms import api_keys


def new_router(tag: str) -> APIRouter:
    return APIRouter(route_class=JsonRoute, tags=[tag])


def json_response(data: Any, status: int = 200) -> Response:
    body = data if isinstance(data, bytes) else orjson.dumps(data)
    return Response(body, status, media_type="application/json")


def parts_of(request: Request) -> Parts:
    parts: Parts = request.app.state.parts
    return parts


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
    key = await api_keys.identify(parts_of(request).context.redis, bearer)
    if key is None:
        raise Problem(Trouble.BAD_KEY)
    return key


class Platform(NamedTuple):
    parts: Parts
    key: str


async def _platform(request: Request) -> Platform:
    if (key := await _key(request)) is None:
        raise Problem(Trouble.BAD_KEY)
    await parts_of(request).limits.costly_request(address_of(request.scope), key)
    return Platform(parts_of(request), key)


MaybeKey = Annotated[str | None, Depends(_key)]
Keyed = Annotated[Platform, Depends(_platform)]


class Visit(NamedTuple):
    """A request about one game: with a token, with the API key that created it, or with neither."""

    parts: Parts
    address: str
    game: str
    record: Record
    held: Pass | None
    key: str | None = None

    async def count_as_costly(self) -> None:
        await self.parts.limits.costly_request(self.address, self.key)

    @property
    def seat(self) -> int | None:
        return tokens.seat_of(self.held)

    @property
    def player(self) -> Pass:
        if self.held is None or self.held.kind != "seat":
            raise Problem(Trouble.BAD_TOKEN)
        return self.held


async def _visit(request: Request, game: Annotated[str, Path(alias="id")]) -> Visit:
    parts, bearer = parts_of(request), _bearer(request)
    address, held = address_of(request.scope), None
    key = await _key(request) if bearer and bearer.startswith(api_keys.PREFIX) else None
    record = await parts.record_for(game, address, key)
    if key is not None and key != record.owner:
        raise Problem(Trouble.NOT_YOUR_GAME)
    if key is None and bearer is not None:
        held = tokens.read(await parts.context.secret(), game, record, bearer)
    return Visit(parts, address, game, record, held, key)


Anyone = Annotated[Visit, Depends(_visit)]


async def _seated(visit: Anyone) -> Visit:
    return visit._replace(held=visit.player)


async def _owning(visit: Anyone) -> Visit:
    if visit.key is None:
        raise Problem(Trouble.BAD_KEY)
    return visit


Seated = Annotated[Visit, Depends(_seated)]
Owning = Annotated[Visit, Depends(_owning)]
