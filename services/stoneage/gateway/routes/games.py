"""Creating a game, and a rematch."""

import hmac
import secrets
from typing import Annotated

import orjson
from fastapi import Body, Request, Response

from stoneage.gateway.access import tokens
from stoneage.gateway.access.idempotency import IdempotentRequest
from stoneage.gateway.access.limits import address_of
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.dependencies import Dependencies
from stoneage.gateway.games.creation import check_format, game_created
from stoneage.gateway.protocol.bodies import NewGame
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.protocol.parameters import (
    IdempotencyKey,
)
from stoneage.gateway.routes.context import (
    BEARER_OPTIONAL,
    AsPlayer,
    OptionalKey,
    dependencies_of,
    new_router,
)
from stoneage.gateway.routes.responses import (
    BODY_ERRORS,
    GAME_ERRORS,
    KEY_ERRORS,
    errors,
)
from stoneage.history.ids import GAME_ID_BYTES, game_id, partition_of
from stoneage.messaging.request_reply import Reply, expiry_ms
from stoneage.rules.events import Clock, SeatPlan
from stoneage.rules.house_rules import HouseRules
from stoneage.schemas import answers
from stoneage.store.events.durability import CommitRef
from stoneage.store.queues import requests

# Among strangers there is always a clock, or whoever is losing could just walk away.
PUBLIC_CLOCK = Clock(seconds=24 * 3600)

_CREATION_ERRORS = (ErrorCode.TOO_MANY_GAMES, ErrorCode.SERVER_FULL, ErrorCode.UPGRADE_IN_PROGRESS)

# What the page at /docs offers to send.
_EXAMPLE = Body(
    openapi_examples={
        "against_a_bot": {
            "summary": "Against a bot",
            "value": {"seats": [{"name": "Ada"}, {"bot": "greedy"}]},
        }
    }
)

router = new_router("games")


@router.post(
    "/v1/games",
    status_code=201,
    response_model_exclude_none=True,
    responses=errors(
        *BODY_ERRORS, *KEY_ERRORS, *_CREATION_ERRORS, ErrorCode.IDEMPOTENCY_KEY_REUSED
    ),
    openapi_extra=BEARER_OPTIONAL,
)
async def create_game(
    body: Annotated[NewGame, _EXAMPLE],
    request: Request,
    response: Response,
    key: OptionalKey,
    idempotency_key: IdempotencyKey = None,
) -> answers.CreatedGame:
    """Creates a game, which starts once no seat is open. An API key becomes its owner."""
    deps, address = dependencies_of(request), address_of(request.scope)
    if key is None and (body.ref or any(seat.ref for seat in body.seats)):
        raise Problem(ErrorCode.BAD_KEY, "A `ref` needs an API key in `Authorization: Bearer`.")
    partition = secrets.choice(deps.context.partitions)
    game, commitment = game_id(partition, secrets.token_bytes(GAME_ID_BYTES)), None
    attempt = earlier = None
    if idempotency_key is not None:
        attempt = await IdempotentRequest.of(deps.context, key or address, idempotency_key, body)
        earlier = await attempt.earlier_game()
    if earlier is not None:
        await deps.limits.costly_request(address, key)
        game, commitment = earlier, await _commitment(deps, earlier)
    plans = [SeatPlan(bot=seat.bot, open=not (seat.bot or seat.name)) for seat in body.seats]
    if commitment is None:
        await _admit(deps, address, key, game, body.house_rules)
        game = await attempt.reserve(game) if attempt else game
        creation = requests.Create(
            seats=tuple(plans),
            record=_record(body, key),
            seed=body.seed,
            clock=body.clock or (PUBLIC_CLOCK if body.public else None),
            public=body.public,
            house_rules=body.house_rules,
            expires_ms=expiry_ms(),
        )
        commitment = (await _create(deps, game, creation))["commitment"]
    secret = await deps.context.secret()
    seats = []
    for seat, plan in enumerate(plans):
        claims = TokenClaims("invite" if plan.open else "seat", seat)
        token = None if plan.bot else tokens.issue(secret, game, claims)
        seats.append(answers.CreatedSeat(seat=seat, token=token))
    response.headers["Location"] = f"{deps.context.settings.path_prefix}/v1/games/{game}"
    return answers.CreatedGame(id=game, commitment=commitment, seats=seats)


@router.post(
    "/v1/games/{id}/rematch",
    responses=errors(*GAME_ERRORS, *_CREATION_ERRORS, ErrorCode.NO_REMATCH),
)
async def rematch(call: AsPlayer) -> answers.Rematch:
    """Gives every player who asks the same new game, and the invitation to their own seat."""
    deps, secret = call.deps, await call.deps.context.secret()
    if not call.record.over or call.record.owner is not None:
        raise Problem(ErrorCode.NO_REMATCH)
    # The id is derived, so every gateway arrives at the same rematch with nothing stored.
    derived = hmac.digest(secret, f"rematch {call.game}".encode(), "sha256")
    game = game_id(partition_of(call.game), derived)
    await call.count_as_costly()
    existing = await deps.context.logs.record(game)
    if existing is not None and existing.over:
        raise Problem(ErrorCode.NO_REMATCH, "The rematch of this game is over already.")
    if existing is None:
        (first,) = await deps.context.logs.entries(call.game, 0, 1)
        created = game_created(first)
        seats = tuple(SeatPlan(bot=plan.bot, open=plan.bot is None) for plan in created.seats)
        await _admit(deps, call.address, None, game, created.house_rules)
        creation = requests.Create(
            seats=seats,
            clock=created.clock,
            house_rules=created.house_rules,
            expires_ms=expiry_ms(),
        )
        await _create(deps, game, creation)
    seat = call.player.seat
    token = tokens.issue(secret, game, TokenClaims("invite", seat))
    return answers.Rematch(id=game, seat=seat, token=token)


def _record(body: NewGame, key: str | None) -> dict[str, str]:
    fields = {"owner": key, "ref": body.ref}
    for index, seat in enumerate(body.seats):
        fields |= {f"name:{index}": seat.name, f"ref:{index}": seat.ref}
    return {name: value for name, value in fields.items() if value}


async def _commitment(deps: Dependencies, game: str) -> str | None:
    """None if the earlier request reserved this id, but failed before it created the game."""
    if not (entries := await deps.context.logs.entries(game, 0, 1)):
        return None
    first = orjson.loads(entries[0].commit)
    if not await deps.durability.is_durable(CommitRef(game, 1, first["hash"])):
        raise Problem(ErrorCode.UNAVAILABLE)
    return str(first["events"][0]["commitment"])


async def _admit(
    deps: Dependencies, address: str, key: str | None, game: str, house_rules: HouseRules | None
) -> None:
    """Raises a Problem unless this caller may create this game at the moment."""
    if key is None and deps.context.settings.keys_only:
        raise Problem(ErrorCode.BAD_KEY, "On this server, only an API key creates games.")
    await check_format(deps.context, house_rules)
    await deps.limits.check_memory(partition_of(game))
    await deps.limits.new_game(address, key)


async def _create(deps: Dependencies, game: str, creation: requests.Create) -> Reply:
    return await deps.confirmed(game, deps.request_client.ask("table", game, creation))
