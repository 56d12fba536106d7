"""A table's chat. Only its players write, and whoever can see the game reads. It needs no SQL."""

import hmac

from stoneage.gateway.games.chat import Conversation, is_open, shown
from stoneage.gateway.protocol.bodies import Body
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.protocol.free_text import FreeText
from stoneage.gateway.protocol.parameters import IdempotencyKey
from stoneage.gateway.routes.context import (
    BEARER_OPTIONAL,
    AsAnyone,
    AsPlayer,
    GameRequest,
    new_router,
)
from stoneage.gateway.routes.responses import BODY_ERRORS, GAME_ERRORS, errors
from stoneage.history.ids import AccountId, partition_of
from stoneage.history.times import format_time
from stoneage.schemas.chat import ChatHistory, ChatMessage
from stoneage.store.chat import messages, mutes
from stoneage.store.chat.messages import Sitter

MESSAGES_A_MINUTE = 20
# Messages hold memory for two weeks, so an address has a limit for the day too.
MESSAGES_A_DAY = 5_000

router = new_router("chat")


class NewMessage(Body):
    text: FreeText


@router.get("/v1/games/{id}/chat", responses=errors(*GAME_ERRORS), openapi_extra=BEARER_OPTIONAL)
async def read_chat(call: AsAnyone) -> ChatHistory:
    """The table's latest messages, but for those of players whom the caller has blocked."""
    context = call.deps.context
    await call.count_as_costly()
    said = await messages.of(context.redis, call.game)
    conversation = Conversation(call.record, said, await is_open(context, call.game, call.record))
    return await conversation.shown_to(context, account_of(call))


@router.post(
    "/v1/games/{id}/chat",
    responses=errors(
        *GAME_ERRORS,
        *BODY_ERRORS,
        ErrorCode.MUTED,
        ErrorCode.CHAT_CLOSED,
        ErrorCode.IDEMPOTENCY_KEY_REUSED,
        ErrorCode.TOO_MANY_MESSAGES,
        ErrorCode.SERVER_FULL,
    ),
)
async def say(call: AsPlayer, body: NewMessage, attempt: IdempotencyKey = None) -> ChatMessage:
    """Says something to the table. With an `Idempotency-Key`, a repeat says it only once."""
    context, limits = call.deps.context, call.deps.limits
    author, account = Sitter.current(call.game, call.player.seat, call.record), account_of(call)
    await limits.count(ErrorCode.TOO_MANY_MESSAGES, str(author), MESSAGES_A_MINUTE)
    if not await is_open(context, call.game, call.record):
        raise Problem(ErrorCode.CHAT_CLOSED)
    # A platform may send all its users' messages from one address.
    if call.record.owner is None:
        await limits.count(ErrorCode.TOO_MANY_MESSAGES, call.address, MESSAGES_A_DAY, "day")
    await limits.check_memory(partition_of(call.game))
    await _admit(call, author, account)
    message = await messages.say(context.redis, author, account, body.text, attempt)
    if message.text != body.text:
        raise Problem(ErrorCode.IDEMPOTENCY_KEY_REUSED)
    return shown(message, call.record)


def account_of(call: GameRequest) -> AccountId | None:
    if call.session is not None:
        return call.session.account
    return None if call.seat is None else call.record.accounts[call.seat]


async def _admit(call: GameRequest, author: Sitter, account: AccountId | None) -> None:
    """Raises if a moderator has silenced the author."""
    context = call.deps.context
    speakers: list[mutes.Speaker | str] = [author]
    origin = None
    if account is not None:
        if await mutes.is_banned(context.redis, account):
            raise Problem(ErrorCode.MUTED, "A moderator has banned this account.")
        speakers.append(account)
    elif call.record.owner is None:
        signed = hmac.digest(await context.secret(), f"origin {call.address}".encode(), "sha256")
        speakers.append(origin := f"from:{signed[:12].hex()}")
    if until_ms := await mutes.muted_until(context.redis, *speakers):
        raise Problem(ErrorCode.MUTED, f"A moderator has muted you until {format_time(until_ms)}.")
    if origin is not None:
        await mutes.note_origin(context.redis, author, origin)
