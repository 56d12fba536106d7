"""Seeing a game and moving in it."""

import time
from typing import Annotated

import orjson
from fastapi import Query, Response

from stoneage.gateway import snapshots
from stoneage.gateway.bodies import MAX_SEQ, Moving
from stoneage.gateway.problems import Problem, Trouble
from stoneage.gateway.routes.common import Anyone, Seated, Visit, json_response, new_router
from stoneage.gateway.routes.described import ANYONE, described
from stoneage.gateway.snapshots import Snapshot
from stoneage.history.commit import canonical
from stoneage.messaging.request_reply import expiry_ms
from stoneage.rules.engine import legal_moves
from stoneage.rules.refusals import Refusal
from stoneage.runtime.waiting import wait_for
from stoneage.store.queues import requests
from stoneage.store.readmodels.views import Names
from stoneage.views.reading import state_of

LONG_POLL_SECONDS = 25.0

After = Annotated[
    int | None,
    Query(ge=0, le=MAX_SEQ, description="Wait up to 25 s for a view newer than this seq."),
]
At = Annotated[int | None, Query(ge=0, le=MAX_SEQ, description="Give the view at this seq.")]

_ABOUT_SEATS = list(Refusal).index(Refusal.GAME_OVER)
_OF_A_MOVE = described(
    "Receipt",
    *list(Refusal)[:_ABOUT_SEATS],
    *(Refusal.RESIGNED, Trouble.ALREADY_ANSWERED, Trouble.TOO_MANY_MOVES),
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
        Trouble.NO_SUCH_COMMIT,
        Trouble.TOO_MANY_REQUESTS,
        Trouble.TOO_MANY_SOCKETS,
        by=ANYONE,
    ),
)
async def view(visit: Anyone, after: After = None, at: At = None) -> Response:
    """The view, for the token's seat or a spectator. The game's API key also sees each `ref`."""
    if at is None:
        snapshot = await _newer_than(visit, after)
    else:
        await visit.count_as_costly()
        snapshot = await snapshots.past(visit.parts.context, visit.game, visit.record, at)
    names = Names(snapshot.record, refs=visit.key is not None, now=at is None)
    return json_response(names.join(snapshot.view(visit.seat)))


@router.get(
    "/v1/games/{id}/moves",
    openapi_extra=described("LegalMoves", Trouble.TOO_MANY_SOCKETS, by=ANYONE),
)
async def moves(visit: Anyone, after: After = None) -> Response:
    """Every legal move of the token's seat; none when it is another's turn."""
    seen = orjson.loads((await _newer_than(visit, after)).view(visit.seat))
    decision = seen["decision"]
    mine = decision is not None and decision["seat"] == visit.seat
    mine = mine and not seen["players"][visit.seat]["resigned"]
    listed = legal_moves(state_of(seen)) if mine else []
    answer = {"seq": seen["seq"], "decision": decision and decision["id"], "moves": listed}
    return json_response(canonical(answer))


@router.post("/v1/games/{id}/moves", openapi_extra=_OF_A_MOVE)
async def move(visit: Seated, body: Moving) -> Response:
    """Makes a move. Sent again, it gets the same answer and acts once."""
    receipt = await visit.parts.mover.play(visit.game, visit.player, body)
    if receipt is None:
        response = json_response({"decision": body.decision, "status": "queued"}, 202)
        response.headers["Retry-After"] = "1"
        return response
    return json_response({"seq": receipt.seq, "hash": receipt.hash})


@router.get(
    "/v1/games/{id}/hint",
    openapi_extra=described(
        "Hint", Trouble.NO_HINTS, Refusal.NOT_YOUR_TURN, Trouble.TOO_MANY_REQUESTS, by=["token"]
    ),
)
async def hint(visit: Seated) -> Response:
    """What the strongest bot would play, and why. Only in a game against bots alone."""
    parts, game = visit.parts, visit.game
    await visit.count_as_costly()
    seen = orjson.loads((await snapshots.current(parts.context, game)).view(None))
    if sum(player["bot"] is None for player in seen["players"]) > 1:
        raise Problem(Trouble.NO_HINTS)
    question = requests.Hint(seat=visit.player.seat, expires_ms=expiry_ms())
    return json_response(
        await parts.granted(game, parts.request_client.ask("bots", game, question))
    )


async def _newer_than(visit: Visit, after: int | None) -> Snapshot:
    parts = visit.parts
    snapshot = await snapshots.current(parts.context, visit.game)
    if after is None or _settles(snapshot, after):
        return snapshot
    deadline = time.monotonic() + LONG_POLL_SECONDS
    with parts.limits.long_poll(visit.address):
        async with parts.rooms.visit(visit.game) as room:
            while not parts.rooms.closing:
                change = room.next_change()
                snapshot = await snapshots.current(parts.context, visit.game)
                if _settles(snapshot, after) or not await wait_for(
                    change, deadline - time.monotonic()
                ):
                    break
    if visit.held is not None and not visit.held.current(snapshot.record):
        raise Problem(Trouble.BAD_TOKEN)
    return snapshot


def _settles(snapshot: Snapshot, after: int) -> bool:
    """Whether this view is newer, or is the last that there will be."""
    return snapshot.seq > after or (snapshot.record.over and snapshot.seq == snapshot.record.seq)
