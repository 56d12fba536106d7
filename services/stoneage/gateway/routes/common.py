"""What routes have in common: finding the game, reading the token, and answering with JSON."""

from typing import Annotated, Any, NamedTuple

import orjson
from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from stoneage.gateway import tokens
from stoneage.gateway.limits import address_of
from stoneage.gateway.parsing import JsonRoute
from stoneage.gateway.parts import Parts
from stoneage.gateway.problems import Problem, Trouble
from stoneage.gateway.tokens import Pass
from stoneage.store.record import Record

_BEARER = HTTPBearer(auto_error=False, description="A seat's token, or an invitation.")


def new_router(tag: str) -> APIRouter:
    return APIRouter(route_class=JsonRoute, tags=[tag])


def json_response(data: Any, status: int = 200) -> Response:
    body = data if isinstance(data, bytes) else orjson.dumps(data)
    return Response(body, status, media_type="application/json")


def parts_of(request: Request) -> Parts:
    parts: Parts = request.app.state.parts
    return parts


class Visit(NamedTuple):
    """A request about one game, from the holder of a token or from a spectator."""

    parts: Parts
    address: str
    game: str
    record: Record
    held: Pass | None

    @property
    def seat(self) -> int | None:
        return tokens.seat_of(self.held)

    @property
    def player(self) -> Pass:
        if self.held is None or self.held.kind != "seat":
            raise Problem(Trouble.BAD_TOKEN)
        return self.held


async def _visit(
    request: Request,
    game: Annotated[str, Path(alias="id")],
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> Visit:
    parts = parts_of(request)
    record, held = await parts.record(game), None
    if bearer is not None:
        held = tokens.read(await parts.context.secret(), game, record, bearer.credentials)
    elif "authorization" in request.headers:
        raise Problem(Trouble.BAD_TOKEN)
    return Visit(parts, address_of(request.scope), game, record, held)


Anyone = Annotated[Visit, Depends(_visit)]


async def _seated(visit: Anyone) -> Visit:
    return visit._replace(held=visit.player)


Seated = Annotated[Visit, Depends(_seated)]
