"""Checking a guest's name before it is used.

Creating and joining take a name that an account has, so that no program breaks when somebody
registers one, and no game waits for the database. The view marks which names are accounts'.
"""

import asyncio
from contextlib import suppress

from fastapi import Request

from stoneage.database import accounts
from stoneage.database.errors import DatabaseUnavailableError
from stoneage.gateway.access.limits import address_of
from stoneage.gateway.protocol.bodies import NameRequest
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import dependencies_of, new_router
from stoneage.gateway.routes.responses import BODY_ERRORS, errors
from stoneage.schemas.answers import AcceptedName

# If the database takes longer, the name is accepted.
DATABASE_SECONDS = 1.0

_ERRORS = (ErrorCode.NAME_TAKEN, ErrorCode.NAME_FORBIDDEN, ErrorCode.TOO_MANY_REQUESTS)

router = new_router("seats")


@router.post("/v1/names", responses=errors(*BODY_ERRORS, *_ERRORS))
async def check_name(body: NameRequest, request: Request) -> AcceptedName:
    """Says whether a guest should use this name, and stores nothing."""
    deps = dependencies_of(request)
    if body.name in deps.forbidden_names:
        raise Problem(ErrorCode.NAME_FORBIDDEN)
    if deps.context.has_database:
        await deps.limits.costly_request(address_of(request.scope))
        with suppress(DatabaseUnavailableError, TimeoutError):
            async with asyncio.timeout(DATABASE_SECONDS):
                if await deps.context.database.read(accounts.by_name, body.name):
                    raise Problem(ErrorCode.NAME_TAKEN)
    return AcceptedName(name=body.name)
