"""What an account hears of, and at which address."""

import hashlib
import re

from stoneage.database import notice_settings
from stoneage.database.notice_settings import NoticeSettings
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.protocol.notice_bodies import NewAddress, NoticeChoice
from stoneage.gateway.routes.callers import SESSION_ERRORS, Caller, SignedIn
from stoneage.gateway.routes.context import new_router
from stoneage.gateway.routes.passwords import CONFIRMATION_ERRORS, confirm
from stoneage.gateway.routes.responses import BODY_ERRORS, errors
from stoneage.runtime.context import now_ms
from stoneage.schemas import notices
from stoneage.store.notices import boxes
from stoneage.store.notices.boxes import Box
from stoneage.store.notices.notice import TOPICS, Notice

# Mails that confirm an address, in a day.
FOR_AN_ACCOUNT = 5
TO_A_MAILBOX = 3
FROM_A_CLIENT = 200
FRESH_SESSION_MS = 15 * 60_000

router = new_router("notices")


@router.get("/v1/me/notices", responses=errors(*SESSION_ERRORS))
async def my_notices(caller: SignedIn) -> notices.NoticeSettings:
    """At first an account hears of every topic, in both ways."""
    await caller.deps.limits.costly_request(caller.address)
    database = caller.deps.context.database
    return _shown(await database.read(notice_settings.of, caller.session.account))


@router.put("/v1/me/notices", responses=errors(*SESSION_ERRORS, *BODY_ERRORS))
async def choose_notices(caller: SignedIn, body: NoticeChoice) -> notices.NoticeSettings:
    """Chooses the topics for each way, and the language of mails."""
    columns: dict[str, str | None] = {"language": body.language} if body.language else {}
    for column, wanted in (("push_off", body.push), ("mail_off", body.mail)):
        if wanted is not None:
            columns[column] = " ".join(topic for topic in TOPICS if topic not in wanted)
    return _shown(await _change(caller, columns))


@router.put(
    "/v1/me/email",
    responses=errors(
        *CONFIRMATION_ERRORS, ErrorCode.PASSWORD_NEEDED, ErrorCode.NO_MAIL, ErrorCode.TOO_MANY_MAILS
    ),
)
async def set_address(caller: SignedIn, body: NewAddress) -> notices.NoticeSettings:
    """Sends a link that confirms the address. Until it is followed, an earlier address stays."""
    context, account = caller.deps.context, caller.session.account
    if context.settings.smtp_url is None:
        raise Problem(ErrorCode.NO_MAIL)
    columns: dict[str, str | None] = {"language": body.language} if body.language else {}
    if (await _change(caller, {})).address == body.address:
        return _shown(await _change(caller, columns | {"pending_address": None}))
    # The address can reset the password, so a session that was left open must not be enough.
    if now_ms() - caller.session.created_ms > FRESH_SESSION_MS:
        known = await caller.account()
        if known.password_hash is not None:
            if body.password is None:
                raise Problem(ErrorCode.PASSWORD_NEEDED)
            await confirm(caller, known, body.password)
    for client, most in (
        (caller.address, FROM_A_CLIENT),
        (account, FOR_AN_ACCOUNT),
        (_mailbox(body.address), TO_A_MAILBOX),
    ):
        await caller.deps.limits.count(ErrorCode.TOO_MANY_MAILS, client, most, "day")
    changed = await _change(caller, columns | {"pending_address": body.address})
    letter = Notice("confirm", account, page="account", title=body.address)
    await boxes.post(context.redis, [(Box("letters", account), letter)], now_ms())
    return _shown(changed)


@router.delete("/v1/me/email", responses=errors(*SESSION_ERRORS))
async def remove_address(caller: SignedIn) -> notices.NoticeSettings:
    """Forgets the confirmed address, and one that waits to be confirmed."""
    return _shown(await _change(caller, {"address": None, "pending_address": None}))


async def _change(caller: Caller, columns: dict[str, str | None]) -> NoticeSettings:
    await caller.deps.limits.costly_request(caller.address)
    account = await caller.account()
    return await caller.deps.context.database.write(notice_settings.change, account.id, **columns)


def _mailbox(address: str) -> str:
    """A digest that is the same for the spellings that usually reach one person."""
    local, _, domain = address.lower().rpartition("@")
    essence = re.sub(r"\.|\+.*", "", local)
    return hashlib.sha256(f"{essence}@{domain}".encode()).hexdigest()[:32]


def _shown(chosen: NoticeSettings) -> notices.NoticeSettings:
    return notices.NoticeSettings(
        push=[topic for topic in TOPICS if topic not in chosen.push_off],
        mail=[topic for topic in TOPICS if topic not in chosen.mail_off],
        language=chosen.language,
        address=chosen.address,
        pending_address=chosen.pending_address,
    )
