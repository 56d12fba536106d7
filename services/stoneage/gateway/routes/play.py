"""Seeing a game and moving in it."""

import time
from typing import Annotated

from fastapi import Query, Response

from stoneage.gateway.games import snapshots
from stoneage.gateway.games.names import with_names
from stoneage.gateway.games.snapshots import Snapshot
from stoneage.gateway.protocol.bodies import MAX_SEQ, Moving
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import (
    AsAnyone,
    AsPlayer,
    GameRequest,
    json_response,
    new_router,
)
from stoneage.gateway.routes.described import ANYONE, described
from stoneage.history.commit import canonical
from stoneage.messaging.request_reply import expiry_ms
from stoneage.rules.engine import legal_moves
from stoneage.rules.refusals import MOVE_REFUSALS, Refusal
from stoneage.runtime.waiting import wait_for
from stoneage.store.queues import requests
from stoneage.views.reading import state_of

LONG_POLL_SECONDS = 25.0

After = Annotated[
    int | None,
    Query(ge=0, le=MAX_SEQ, description="Wait up to 25 s for a view newer than this seq."),
]
At = Annotated[int | None, Query(ge=0, le=MAX_SEQ, description="Give the view at this seq.")]

_OF_A_MOVE = described(
    "Receipt",
    *MOVE_REFUSALS,
    *(Refusal.RESIGNED, ErrorCode.ALREADY_ANSWERED, ErrorCode.TOO_MANY_MOVES),
    by=["token"],
    also={
        "202": {
            "description": "Queued, with no outcome yet. Send it again to learn the outcome.",
            "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Queued"}}},
        }
    },
)

router = new_router("play")


@router.get(
    "/v1/games/{id}",
    openapi_extra=described(
        "View",
        ErrorCode.NO_SUCH_COMMIT,
        ErrorCode.TOO_MANY_REQUESTS,
        ErrorCode.TOO_MANY_SOCKETS,
        by=ANYONE,
    ),
)
async def view(call: AsAnyone, after: After = None, at: At = None) -> Response:
    """The view, for the token's seat or a spectator. The game's API key also sees each `ref`."""
    if at is None:
        snapshot = await _newer_than(call, after)
    else:
        await call.count_as_costly()
        snapshot = await snapshots.past(call.deps.context, call.game, call.record, at)
    shown = snapshot.view(call.seat)
    return json_response(
        with_names(shown, snapshot.record, refs=call.key is not None, now=at is None)
    )


@router.get(
    "/v1/games/{id}/moves",
    openapi_extra=described("LegalMoves", ErrorCode.TOO_MANY_SOCKETS, by=ANYONE),
)
async def moves(call: AsAnyone, after: After = None) -> Response:
    """Every legal move of the token's seat; none when it is another's turn."""
    seen = (await _newer_than(call, after)).view(call.seat)
    decision = seen["decision"]
    mine = decision is not None and decision["seat"] == call.seat
    mine = mine and not seen["players"][call.seat]["resigned"]
    listed = legal_moves(state_of(seen)) if mine else []
    answer = {"seq": seen["seq"], "decision": decision and decision["id"], "moves": listed}
    return json_response(canonical(answer))


@router.post("/v1/games/{id}/moves", openapi_extra=_OF_A_MOVE)
async def move(call: AsPlayer, body: Moving) -> Response:
    """Makes a move. Sent again, it gets the same answer and acts once."""
    receipt = await call.deps.moves.submit(call.game, call.player, body)
    if receipt is None:
        response = json_response({"decision": body.decision, "status": "queued"}, 202)
        response.headers["Retry-After"] = "1"
        return response
    return json_response({"seq": receipt.seq, "hash": receipt.hash})


@router.get(
    "/v1/games/{id}/hint",
    openapi_extra=described(
        "Hint", ErrorCode.NO_HINTS, Refusal.NOT_YOUR_TURN, ErrorCode.TOO_MANY_REQUESTS, by=["token"]
    ),
)
async def hint(call: AsPlayer) -> Response:
    """What the strongest bot would play, and why. Only in a game against bots alone."""
    deps, game = call.deps, call.game
    await call.count_as_costly()
    seen = (await snapshots.current(deps.context, game)).view(None)
    if sum(player["bot"] is None for player in seen["players"]) > 1:
        raise Problem(ErrorCode.NO_HINTS)
    question = requests.Hint(seat=call.player.seat, expires_ms=expiry_ms())
    return json_response(
        await deps.confirmed(game, deps.request_client.ask("bots", game, question))
    )


async def _newer_than(call: GameRequest, after: int | None) -> Snapshot:
    deps = call.deps
    snapshot = await snapshots.current(deps.context, call.game)
    if after is None or _settles(snapshot, after):
        return snapshot
    deadline = time.monotonic() + LONG_POLL_SECONDS
    with deps.limits.long_poll(call.address):
        async with deps.rooms.enter(call.game) as room:
            while not deps.rooms.closing:
                change = room.next_change()
                snapshot = await snapshots.current(deps.context, call.game)
                if _settles(snapshot, after) or not await wait_for(
                    change, deadline - time.monotonic()
                ):
                    break
    if call.claims is not None and not call.claims.is_current(snapshot.record):
        raise Problem(ErrorCode.BAD_TOKEN)
    return snapshot


def _settles(snapshot: Snapshot, after: int) -> bool:
    """Whether this view is newer, or is the last that there will be."""
    return snapshot.seq > after or (snapshot.record.over and snapshot.seq == snapshot.record.seq)
