"""Creating games, and finding one to join."""

import hmac
import secrets
from typing import Annotated, Any

import orjson
from fastapi import Header, Request, Response

from stoneage.gateway.access import tokens
from stoneage.gateway.access.idempotency import IdempotentRequest
from stoneage.gateway.access.limits import address_of
from stoneage.gateway.access.tokens import TokenClaims
from stoneage.gateway.dependencies import Dependencies
from stoneage.gateway.games.creation import check_format, game_created
from stoneage.gateway.protocol.bodies import NewGame
from stoneage.gateway.protocol.errors import ErrorCode, Problem
from stoneage.gateway.routes.context import (
    AsPlayer,
    OptionalKey,
    dependencies_of,
    json_response,
    new_router,
)
from stoneage.gateway.routes.described import described
from stoneage.history.ids import GAME_ID_BYTES, game_id, partition_of
from stoneage.history.record import Record
from stoneage.history.times import format_time
from stoneage.messaging.request_reply import Reply, expiry_ms
from stoneage.rules.events import Clock, SeatPlan
from stoneage.rules.house_rules import HouseRules
from stoneage.store.events.durability import CommitRef
from stoneage.store.queues import requests
from stoneage.store.readmodels import queries
from stoneage.store.readmodels.views import RenderedViews

MAX_LOBBY_GAMES = 50
# Among strangers there is always a clock, or whoever is losing could just walk away.
PUBLIC_CLOCK = Clock(seconds=24 * 3600)

IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[!-~]{1,255}$",
        description="Random text. With the same body, for 24 hours, it gets the same answer.",
    ),
]

_OF_A_NEW_GAME = (
    ErrorCode.BAD_KEY,
    ErrorCode.TOO_MANY_GAMES,
    ErrorCode.SERVER_FULL,
    ErrorCode.UPGRADE_IN_PROGRESS,
)

router = new_router("games")


@router.post(
    "/v1/games",
    status_code=201,
    openapi_extra=described(
        "CreatedGame",
        *(ErrorCode.IDEMPOTENCY_KEY_REUSED, ErrorCode.TOO_MANY_REQUESTS, *_OF_A_NEW_GAME),
        by=["nobody", "key"],
    ),
)
async def create_game(
    body: NewGame, request: Request, key: OptionalKey, idempotency_key: IdempotencyKey = None
) -> Response:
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
    seats: list[dict[str, Any]] = [{"seat": seat} for seat in range(len(plans))]
    for seat, plan in enumerate(plans):
        if plan.bot is None:
            claims = TokenClaims("invite" if plan.open else "seat", seat)
            seats[seat]["token"] = tokens.issue(secret, game, claims)
    response = json_response({"id": game, "commitment": commitment, "seats": seats}, 201)
    response.headers["Location"] = f"{deps.context.settings.path_prefix}/v1/games/{game}"
    return response


@router.post(
    "/v1/games/{id}/rematch",
    openapi_extra=described(
        "Rematch", ErrorCode.NO_REMATCH, ErrorCode.TOO_MANY_REQUESTS, *_OF_A_NEW_GAME, by=["token"]
    ),
)
async def rematch(call: AsPlayer) -> Response:
    """Gives every player who asks the same new game, and the invitation to their own seat."""
    deps, secret = call.deps, await call.deps.context.secret()
    if not call.record.over or call.record.owner is not None:
        raise Problem(ErrorCode.NO_REMATCH)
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
    return json_response({"id": game, "seat": seat, "token": token})


@router.get("/v1/lobby", openapi_extra=described("Lobby", ErrorCode.TOO_MANY_REQUESTS))
async def lobby(request: Request) -> Response:
    """The newest public games that have an open seat."""
    deps = dependencies_of(request)
    await deps.limits.costly_request(address_of(request.scope))
    games = [game for each in deps.context.partitions for game in await _open_games(deps, each)]
    games.sort(key=lambda game: game["created_at"], reverse=True)
    return json_response({"games": games[:MAX_LOBBY_GAMES]})


def _record(body: NewGame, key: str | None) -> dict[str, str]:
    fields = {"owner": key, "ref": body.ref}
    for index, seat in enumerate(body.seats):
        fields |= {f"name:{index}": seat.name, f"ref:{index}": seat.ref}
    return {name: value for name, value in fields.items() if value}


async def _commitment(deps: Dependencies, game: str) -> str | None:
    """None if the request that was to create this game did not get so far."""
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


async def _open_games(deps: Dependencies, partition: int) -> list[dict[str, Any]]:
    games = []
    for entry in await queries.lobby(deps.context.redis, partition, MAX_LOBBY_GAMES):
        view = RenderedViews(entry.views).view(None)
        if view["status"] == "waiting":
            games.append(_listing(view, entry.record, entry.created_ms))
    return games


def _listing(view: dict[str, Any], record: Record, created_ms: int) -> dict[str, Any]:
    clock = view["clock"]
    return {
        "id": view["id"],
        "created_at": format_time(created_ms),
        "seed_chosen": view["seed_chosen"],
        "house_rules": view["house_rules"],
        "clock": clock and {"seconds": clock["seconds"], "bank_seconds": clock["bank_seconds"]},
        "seats": [
            {"seat": player["seat"], "name": name, "bot": player["bot"], "open": player["open"]}
            for player, name in zip(view["players"], record.names, strict=True)
        ],
    }
