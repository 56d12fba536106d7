"""Where the links in mails lead: confirming an address, unsubscribing, resetting a password."""

import hashlib
from contextlib import suppress
from typing import Annotated
from urllib.parse import quote

from fastapi import Query, Response
from fastapi.responses import RedirectResponse

from stoneage.config.mail import mail_address
from stoneage.database import accounts, mail_links, notice_settings
from stoneage.gateway.access.attempts import lift_limits
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.protocol.notice_bodies import Reset, ResetRequest
from stoneage.gateway.routes.callers import AsVisitor, MaybeCaller
from stoneage.gateway.routes.context import new_router
from stoneage.gateway.routes.responses import BODY_ERRORS, errors
from stoneage.network import unsubscribing
from stoneage.observability.logs import logger
from stoneage.people.accounts import set_password
from stoneage.runtime.context import now_ms
from stoneage.store.notices import boxes
from stoneage.store.notices.boxes import Box
from stoneage.store.notices.notice import TOPICS, Notice

RESETS_AN_HOUR = 30

_ERRORS = (ErrorCode.NO_ACCOUNTS, ErrorCode.TOO_MANY_REQUESTS, *BODY_ERRORS)
_Token = Annotated[str, Query(max_length=200)]

router = new_router("notices")


@router.get("/v1/mail/confirm", include_in_schema=False)
async def confirm_address(visitor: AsVisitor, token: _Token = "") -> Response:
    await visitor.deps.limits.costly_request(visitor.address)
    confirmed = await visitor.deps.context.database.write(mail_links.confirm, token, now_ms())
    return _to_page(visitor, "mail/confirmed" if confirmed else "mail/expired")


@router.get("/v1/mail/unsubscribe", include_in_schema=False)
async def offer_to_unsubscribe(visitor: AsVisitor, token: _Token = "") -> Response:
    """Changes nothing, since mail scanners follow every link."""
    return _to_page(visitor, f"mail/unsubscribe#token={quote(token, safe='')}")


@router.post("/v1/mail/unsubscribe", include_in_schema=False)
async def unsubscribe(visitor: AsVisitor, token: _Token) -> Response:
    """One-click unsubscribing (RFC 8058): turns off every topic by mail. The body is not read."""
    context = visitor.deps.context
    await visitor.deps.limits.costly_request(visitor.address)
    if (account := unsubscribing.account_of(await context.secret(), token)) is None:
        raise Problem(ErrorCode.BAD_LINK)
    if await context.database.read(accounts.by_id, account):
        await context.database.write(notice_settings.change, account, mail_off=" ".join(TOPICS))
    return Response(status_code=204)


@router.post(
    "/v1/password-resets",
    status_code=204,
    responses=errors(*_ERRORS, ErrorCode.NO_MAIL, ErrorCode.TOO_MANY_MAILS),
)
async def ask_for_reset(visitor: AsVisitor, body: ResetRequest) -> Response:
    """Mails a link to the account's confirmed address. The answer is the same if there is none."""
    context, asked_for = visitor.deps.context, body.account.strip()
    if context.settings.smtp_url is None:
        raise Problem(ErrorCode.NO_MAIL)
    client = f"resets:{visitor.address}"
    await visitor.deps.limits.count(ErrorCode.TOO_MANY_MAILS, client, RESETS_AN_HOUR, "hour")
    with suppress(ValueError):
        asked_for = mail_address(asked_for)
    box = Box("letters", hashlib.sha256(asked_for.casefold().encode()).hexdigest())
    letter = Notice("reset", "", page="reset-password", title=asked_for)
    await boxes.post(context.redis, [(box, letter)], now_ms())
    return Response(status_code=204)


@router.put(
    "/v1/password-resets",
    status_code=204,
    responses=errors(*_ERRORS, ErrorCode.BAD_LINK, ErrorCode.WEAK_PASSWORD),
)
async def reset_password(visitor: AsVisitor, body: Reset) -> Response:
    """Sets the password with the token of such a link, once, and ends every session."""
    deps, context, database = visitor.deps, visitor.deps.context, visitor.deps.context.database
    await deps.limits.costly_request(visitor.address)
    found = await database.read(mail_links.account_to_reset, body.token, now_ms())
    if found is None or (account := await database.read(accounts.by_id, found)) is None:
        raise Problem(ErrorCode.BAD_LINK)
    # A weak password is refused before the link is spent.
    password_hash = await deps.passwords.hash_new(body.password, account.name)
    if await database.write(mail_links.spend_reset, body.token, now_ms()) is None:
        raise Problem(ErrorCode.BAD_LINK)
    await set_password(context, account.id, password_hash)
    await lift_limits(context, visitor.address, account.id)
    logger("gateway").info("password reset by mail", account=account.id, address=visitor.address)
    return Response(status_code=204)


def _to_page(visitor: MaybeCaller, page: str) -> Response:
    return RedirectResponse(f"{visitor.deps.context.settings.path_prefix}/{page}", 303)
