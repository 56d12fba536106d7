"""Taking a seat, leaving it, and coming back."""

from fastapi import Response

from stoneage.gateway.access import tokens
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.protocol.bodies import Joining
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import (
    AsAnyone,
    AsPlayer,
    GameRequest,
    json_response,
    new_router,
)
from stoneage.gateway.routes.described import described
from stoneage.messaging.request_reply import Reply, expiry_ms
from stoneage.rules import causes
from stoneage.rules.refusals import Refusal
from stoneage.store.clients import join_attempts
from stoneage.store.queues import requests

_OF_A_SEAT = described(
    "Receipt",
    *(Refusal.NOT_STARTED, Refusal.GAME_OVER, Refusal.RESIGNED, ErrorCode.TOO_MANY_REQUESTS),
    by=["token"],
)

router = new_router("seats")


@router.post(
    "/v1/games/{id}/join",
    openapi_extra=described(
        "Joined",
        Refusal.INVITATION_SPENT,
        Refusal.GAME_OVER,
        ErrorCode.TOO_MANY_REQUESTS,
        by=["token", "nobody"],
    ),
)
async def join(call: AsAnyone, body: Joining) -> Response:
    """Takes the seat of an invitation or, with no token, any open seat of a public game."""
    deps, game, invitation = call.deps, call.game, call.claims
    if invitation is not None and invitation.kind != "invite":
        raise Problem(Refusal.INVITATION_SPENT)
    # A platform seats all its users from one address, so that address gets a key's allowance. It
    # is not the key's own, which whoever holds an invitation could otherwise use up.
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
    return json_response({"seat": seat, "token": token})


@router.post("/v1/games/{id}/resign", openapi_extra=_OF_A_SEAT)
async def resign(call: AsPlayer) -> Response:
    """A bot plays the seat out. Once a single seat has not resigned, the game is scored."""
    return await act(call, causes.Resign(seat=call.player.seat))


@router.post("/v1/games/{id}/return", openapi_extra=_OF_A_SEAT)
async def come_back(call: AsPlayer) -> Response:
    """Takes the seat back from the bot that stood in after three missed decisions."""
    return await act(call, causes.Return(seat=call.player.seat))


@router.post(
    "/v1/games/{id}/abort",
    openapi_extra=described(
        "Receipt",
        Refusal.TOO_LATE_TO_ABORT,
        Refusal.GAME_OVER,
        ErrorCode.TOO_MANY_REQUESTS,
        by=["token", "key"],
    ),
)
async def abort(call: AsAnyone) -> Response:
    """Ends the game with no result: its API key at any time, a player until their first move."""
    if call.key is not None:
        return await act(call, causes.Abort(by="platform"))
    return await act(call, causes.Abort(by="player", seat=call.player.seat))


async def _guard_weak_nonce(call: GameRequest, body: Joining) -> None:
    """The creator holds the invitation too, and could guess this join and repeat it.

    So it is repeated only from an address that asked while the seat was open.
    """
    if call.claims is None or len(body.nonce) >= requests.MIN_PROVING_NONCE:
        return
    redis, seat = call.deps.context.redis, call.claims.seat
    if call.record.names[seat] is None:
        if not call.record.over:
            await join_attempts.remember(redis, call.game, seat, call.address)
    elif not await join_attempts.was_made(redis, call.game, seat, call.address):
        raise Problem(Refusal.INVITATION_SPENT)


async def act(call: GameRequest, action: causes.Action) -> Response:
    return json_response(await acted(call, action))


async def acted(call: GameRequest, action: causes.Action) -> Reply:
    await call.count_as_costly()
    return await call.deps.confirmed(call.game, call.deps.request_client.act(call.game, action))
