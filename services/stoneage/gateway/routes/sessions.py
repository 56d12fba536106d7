"""Signing in and out."""

import hashlib

from fastapi import Request, Response

from stoneage.database import accounts, moderating
from stoneage.database.name_keys import name_key
from stoneage.gateway.access.attempts import attempt
from stoneage.gateway.access.cookies import SESSION_COOKIE
from stoneage.gateway.protocol.account_bodies import SignIn
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.admission import ADMISSION_ERRORS, Admitting
from stoneage.gateway.routes.callers import SESSION_ERRORS, SignedIn
from stoneage.gateway.routes.context import new_router
from stoneage.gateway.routes.responses import errors
from stoneage.observability.logs import logger
from stoneage.schemas.accounts import EndedSessions, NewSession
from stoneage.store.people import sessions

router = new_router("accounts")


@router.post(
    "/v1/sessions",
    status_code=201,
    response_model_exclude_none=True,
    responses=errors(*ADMISSION_ERRORS, ErrorCode.TOO_MANY_ATTEMPTS),
)
async def sign_in(admission: Admitting, body: SignIn) -> NewSession:
    """Starts a session. An unknown name is answered as a wrong password is."""
    await admission.check_request(body.cookie)
    context, address = admission.context, admission.address
    account = await context.database.read(accounts.by_name, body.name)
    # A player whom a moderator has renamed learns the new name only by signing in.
    account = account or await context.database.read(moderating.formerly_called, body.name)
    target = account.id if account else hashlib.sha256(name_key(body.name).encode()).hexdigest()
    async with attempt(context, address, target):
        stored = account.password_hash if account else None
        if not await admission.deps.passwords.matches(body.password, stored) or account is None:
            logger("gateway").info("sign-in refused", account=account and target, address=address)
            raise Problem(ErrorCode.BAD_CREDENTIALS)
    return await admission.start_session(account, body.cookie)


@router.delete("/v1/sessions/current", responses=errors(*SESSION_ERRORS))
async def sign_out(caller: SignedIn, request: Request, response: Response) -> EndedSessions:
    """Ends the session of this request."""
    context, session = caller.deps.context, caller.session
    ended = await sessions.end(context.redis, session.account, session.id)
    if sessions.id_of(SESSION_COOKIE.read(request.scope, context.settings) or "") == session.id:
        SESSION_COOKIE.clear(response, request.scope, context.settings)
    return EndedSessions(ended=int(ended))
