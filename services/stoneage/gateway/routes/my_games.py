"""An account's list of its own games."""

from typing import Annotated

from fastapi import Query

from stoneage.gateway.games import my_games
from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.gateway.protocol.parameters import NeverNull, PageSize
from stoneage.gateway.routes.callers import SESSION_ERRORS, SignedIn
from stoneage.gateway.routes.context import new_router
from stoneage.gateway.routes.responses import errors
from stoneage.schemas.my_games import MyGames

_Cursor = Annotated[
    str | None,
    Query(pattern=my_games.CURSOR_PATTERN, description="The `next` of the page before."),
    NeverNull,
]

router = new_router("games")


@router.get("/v1/me/games", responses=errors(*SESSION_ERRORS, ErrorCode.MALFORMED))
async def list_my_games(call: SignedIn, limit: PageSize = 50, cursor: _Cursor = None) -> MyGames:
    """The games in which the account has a seat, or has one reserved."""
    await call.deps.limits.costly_request(f"account:{call.session.account}")
    return await my_games.page(call.deps.context, call.session.account, cursor, limit)
