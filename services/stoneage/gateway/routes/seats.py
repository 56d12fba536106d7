"""Taking a seat, leaving it, and coming back."""

from fastapi import Response

from stoneage.gateway import tokens
from stoneage.gateway.bodies import Joining
from stoneage.gateway.problems import Problem, Trouble
from stoneage.gateway.routes.common import Anyone, Seated, Visit, json_response, new_router
from stoneage.gateway.routes.described import described
from stoneage.gateway.tokens import Pass
from stoneage.history.ids import partition_of
from stoneage.messaging.request_reply import Reply, expiry_ms
from stoneage.rules import causes
from stoneage.rules.refusals import Refusal
from stoneage.store.keys import keys_of
from stoneage.store.queues import requests

WEAK_JOIN_REPEAT_SECONDS = 3600

_OF_A_SEAT = described(
    "Receipt",
    *(Refusal.NOT_STARTED, Refusal.GAME_OVER, Refusal.RESIGNED, Trouble.TOO_MANY_REQUESTS),
    by=["token"],
)

router = new_router("seats")


@router.post(
    "/v1/games/{id}/join",
    openapi_extra=described(
        "Joined",
        Refusal.INVITATION_SPENT,
        Refusal.GAME_OVER,
        Trouble.TOO_MANY_REQUESTS,
        by=["token", "nobody"],
    ),
)
async def join(visit: Anyone, body: Joining) -> Response:
    """Takes the seat of an invitation or, with no token, any open seat of a public game."""
    parts, game, invitation = visit.parts, visit.game, visit.held
    if invitation is not None and invitation.kind != "invite":
        raise Problem(Refusal.INVITATION_SPENT)
    # A platform seats all its users from one address, so that address gets a key's allowance. It
    # is not the key's own, which whoever holds an invitation could otherwise use up.
    owner = invitation and visit.record.owner
    await parts.limits.costly_request(visit.address, owner and f"{owner}:{visit.address}")
    await _guard_weak_nonce(visit, body)
    joining = requests.Join(
        seat=invitation.seat if invitation else None,
        reissues=invitation.reissues if invitation else 0,
        name=body.name,
        nonce=body.nonce,
        expires_ms=expiry_ms(),
    )
    try:
        reply = await parts.granted(game, parts.request_client.ask("table", game, joining))
    except Problem as problem:
        if problem.kind is Refusal.NO_SUCH_SEAT:
            raise Problem(Trouble.BAD_TOKEN, "This game is joined with an invitation.") from None
        raise
    seat = reply["seat"]
    if reply.get("again") and (await parts.record(game)).names[seat] != body.name:
        raise Problem(Refusal.INVITATION_SPENT)
    token = tokens.issue(await parts.context.secret(), game, Pass("seat", seat, reply["reissues"]))
    return json_response({"seat": seat, "token": token})


@router.post("/v1/games/{id}/resign", openapi_extra=_OF_A_SEAT)
async def resign(visit: Seated) -> Response:
    """A bot plays the seat out. Once a single seat has not resigned, the game is scored."""
    return await act(visit, causes.Resign(seat=visit.player.seat))


@router.post("/v1/games/{id}/return", openapi_extra=_OF_A_SEAT)
async def come_back(visit: Seated) -> Response:
    """Takes the seat back from the bot that stood in after three missed decisions."""
    return await act(visit, causes.Return(seat=visit.player.seat))


@router.post(
    "/v1/games/{id}/abort",
    openapi_extra=described(
        "Receipt",
        Refusal.TOO_LATE_TO_ABORT,
        Refusal.GAME_OVER,
        Trouble.TOO_MANY_REQUESTS,
        by=["token", "key"],
    ),
)
async def abort(visit: Anyone) -> Response:
    """Ends the game with no result: its API key at any time, a player until their first move."""
    if visit.key is not None:
        return await act(visit, causes.Abort(by="platform"))
    return await act(visit, causes.Abort(by="player", seat=visit.player.seat))


async def _guard_weak_nonce(visit: Visit, body: Joining) -> None:
    """The creator holds the invitation too, and could guess this join and repeat it.

    So it is repeated only from an address that asked while the seat was open.
    """
    if visit.held is None or len(body.nonce) >= requests.MIN_PROVING_NONCE:
        return
    seat, partition = visit.held.seat, partition_of(visit.game)
    key = keys_of(partition).named(f"joining:{visit.game}:{seat}:{visit.address}")
    redis = visit.parts.context.redis
    if visit.record.names[seat] is None and not visit.record.over:
        await redis.call(partition, "SET", key, 1, "EX", WEAK_JOIN_REPEAT_SECONDS)
    elif visit.record.names[seat] is not None and not await redis.call(partition, "EXISTS", key):
        raise Problem(Refusal.INVITATION_SPENT)


async def act(visit: Visit, action: causes.Action) -> Response:
    return json_response(await acted(visit, action))


async def acted(visit: Visit, action: causes.Action) -> Reply:
    await visit.count_as_costly()
    return await visit.parts.granted(visit.game, visit.parts.request_client.act(visit.game, action))
