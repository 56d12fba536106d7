"""Taking a seat, leaving it, and coming back."""

from stoneage.gateway.access import tokens
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.protocol.bodies import JoinRequest
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import (
    BEARER_OPTIONAL,
    AsAnyone,
    AsGuest,
    AsPlayer,
    GameRequest,
    new_router,
)
from stoneage.gateway.routes.responses import (
    BODY_ERRORS,
    GAME_ERRORS,
    errors,
)
from stoneage.messaging.request_reply import expiry_ms
from stoneage.rules import causes
from stoneage.rules.refusals import Refusal
from stoneage.schemas import answers
from stoneage.store.clients import join_attempts
from stoneage.store.queues import requests

_SEAT_ERRORS = (*GAME_ERRORS, Refusal.NOT_STARTED, Refusal.GAME_OVER, Refusal.RESIGNED)

router = new_router("seats")


@router.post(
    "/v1/games/{id}/join",
    responses=errors(*GAME_ERRORS, *BODY_ERRORS, Refusal.INVITATION_SPENT, Refusal.GAME_OVER),
    openapi_extra=BEARER_OPTIONAL,
)
async def join(call: AsGuest, body: JoinRequest) -> answers.Joined:
    """Takes the seat of an invitation or, with no token, any open seat of a public game."""
    deps, game, invitation = call.deps, call.game, call.claims
    if invitation is not None and invitation.kind != "invite":
        raise Problem(Refusal.INVITATION_SPENT)
    # A platform may seat all its users from one address, so the limit is that of an API key. It is
    # counted apart from the key's own, which anyone with an invitation could otherwise use up.
    owner = invitation and call.record.owner
    await deps.limits.costly_request(call.address, owner and f"{owner}:{call.address}")
    await _guard_weak_nonce(call, body)
    joining = requests.Join(
        seat=invitation.seat if invitation else None,
        reissues=invitation.reissues if invitation else 0,
        name=body.name,
        nonce=body.nonce,
        expires_ms=expiry_ms(),
    )
    try:
        reply = await deps.confirmed(game, deps.request_client.ask("table", game, joining))
    except Problem as problem:
        if problem.code is Refusal.NO_SUCH_SEAT:
            raise Problem(ErrorCode.BAD_TOKEN, "This game is joined with an invitation.") from None
        raise
    seat = reply["seat"]
    if reply.get("again") and (await deps.record(game)).names[seat] != body.name:
        raise Problem(Refusal.INVITATION_SPENT)
    token = tokens.issue(
        await deps.context.secret(), game, TokenClaims("seat", seat, reply["reissues"])
    )
    return answers.Joined(seat=seat, token=token)


@router.post("/v1/games/{id}/resign", responses=errors(*_SEAT_ERRORS))
async def resign(call: AsPlayer) -> answers.Receipt:
    """A bot plays the seat out. Once a single seat has not resigned, the game is scored."""
    return await act(call, causes.Resign(seat=call.player.seat))


@router.post("/v1/games/{id}/return", responses=errors(*_SEAT_ERRORS))
async def come_back(call: AsPlayer) -> answers.Receipt:
    """Takes the seat back from the bot that stood in after three missed decisions."""
    return await act(call, causes.Return(seat=call.player.seat))


@router.post(
    "/v1/games/{id}/abort",
    responses=errors(*GAME_ERRORS, Refusal.TOO_LATE_TO_ABORT, Refusal.GAME_OVER),
)
async def abort(call: AsAnyone) -> answers.Receipt:
    """Ends the game with no result: its API key at any time, a player until their first move."""
    if call.key is not None:
        return await act(call, causes.Abort(by="platform"))
    return await act(call, causes.Abort(by="player", seat=call.player.seat))


async def _guard_weak_nonce(call: GameRequest, body: JoinRequest) -> None:
    """Lets a join with a short nonce be repeated only from an address that made it in time.

    A repeated join gets the seat's token again. The game's creator has the invitation too, sees the
    name, and could guess a short nonce. So the address must have asked while the seat was open.
    """
    if call.claims is None or len(body.nonce) >= requests.MIN_PROVING_NONCE:
        return
    redis, seat = call.deps.context.redis, call.claims.seat
    if call.record.names[seat] is None:
        if not call.record.over:
            await join_attempts.remember(redis, call.game, seat, call.address)
    elif not await join_attempts.was_made(redis, call.game, seat, call.address):
        raise Problem(Refusal.INVITATION_SPENT)


async def act(call: GameRequest, action: causes.Action) -> answers.Receipt:
    """Asks the table to record an action, and waits until its commit is durable."""
    await call.count_as_costly()
    reply = await call.deps.confirmed(call.game, call.deps.request_client.act(call.game, action))
    return answers.Receipt.model_validate(reply)
