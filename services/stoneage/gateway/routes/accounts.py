"""Signing up, and an account's own data."""

from stoneage.database import accounts
from stoneage.database.accounts import Account
from stoneage.gateway.protocol.account_bodies import SignUp
from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.gateway.routes.admission import (
    ADMISSION_ERRORS,
    SIGN_UP_ERRORS,
    Admitting,
    described,
)
from stoneage.gateway.routes.callers import SESSION_ERRORS, SignedIn
from stoneage.gateway.routes.context import new_router
from stoneage.gateway.routes.responses import errors
from stoneage.people import passwords
from stoneage.runtime.context import now_ms
from stoneage.schemas.accounts import Me, NewSession

router = new_router("accounts")


@router.post(
    "/v1/accounts",
    status_code=201,
    response_model_exclude_none=True,
    responses=errors(
        *ADMISSION_ERRORS, *SIGN_UP_ERRORS, ErrorCode.WEAK_PASSWORD, ErrorCode.TOO_MANY_ACCOUNTS
    ),
)
async def sign_up(admission: Admitting, body: SignUp) -> NewSession:
    """Makes an account, and signs in to it."""
    await admission.check_request(body.cookie)
    await admission.check_sign_up(body.name)
    password_hash = await admission.deps.passwords.hash_new(body.password, body.name)
    code = passwords.new_recovery_code()
    account = Account(
        accounts.new_id(), body.name, now_ms(), password_hash, passwords.recovery_hash(code)
    )
    await admission.add(account)
    return await admission.start_session(account, body.cookie, recovery_code=code)


@router.get("/v1/me", responses=errors(*SESSION_ERRORS))
async def me(caller: SignedIn) -> Me:
    """The session's account."""
    await caller.deps.limits.costly_request(caller.address)
    return described(await caller.account())
