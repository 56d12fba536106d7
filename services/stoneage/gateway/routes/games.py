"""Creating games, and finding one to join."""

import hmac
import secrets
from typing import Annotated, Any

import orjson
from fastapi import Header, Request, Response

from stoneage.gateway import tokens
from stoneage.gateway.bodies import NewGame
from stoneage.gateway.durability import Receipt
from stoneage.gateway.idempotency import Attempt
from stoneage.gateway.limits import address_of
from stoneage.gateway.parts import Parts
from stoneage.gateway.problems import Problem, Trouble
from stoneage.gateway.routes.common import MaybeKey, Seated, json_response, new_router, parts_of
from stoneage.gateway.routes.described import described
from stoneage.gateway.tokens import Pass
from stoneage.history.commit import Commit
from stoneage.history.ids import GAME_ID_BYTES, game_id, partition_of
from stoneage.history.record import Record
from stoneage.history.times import format_time
from stoneage.messaging.request_reply import Reply, expiry_ms
from stoneage.rules.events import Clock, GameCreated, SeatPlan
from stoneage.store.keys import keys_of
from stoneage.store.queues import requests
from stoneage.store.readmodels.views import by_viewer
from stoneage.store.redis.client import Command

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

_OF_A_NEW_GAME = (Trouble.BAD_KEY, Trouble.TOO_MANY_GAMES, Trouble.SERVER_FULL)

router = new_router("games")


@router.post(
    "/v1/games",
    status_code=201,
    openapi_extra=described(
        "CreatedGame",
        *(Trouble.IDEMPOTENCY_KEY_REUSED, Trouble.TOO_MANY_REQUESTS, *_OF_A_NEW_GAME),
        by=["nobody", "key"],
    ),
)
async def create_game(
    body: NewGame, request: Request, key: MaybeKey, idempotency_key: IdempotencyKey = None
) -> Response:
    """Creates a game, which starts once no seat is open. An API key becomes its owner."""
    parts, address = parts_of(request), address_of(request.scope)
    if key is None and (body.ref or any(seat.ref for seat in body.seats)):
        raise Problem(Trouble.BAD_KEY, "A `ref` needs an API key in `Authorization: Bearer`.")
    partition = secrets.choice(parts.context.partitions)
    game, commitment = game_id(partition, secrets.token_bytes(GAME_ID_BYTES)), None
    attempt = earlier = None
    if idempotency_key is not None:
        attempt = await Attempt.of(parts.context, key or address, idempotency_key, body)
        earlier = await attempt.earlier_game()
    if earlier is not None:
        await parts.limits.costly_request(address, key)
        game, commitment = earlier, await _commitment(parts, earlier)
    plans = [SeatPlan(bot=seat.bot, open=not (seat.bot or seat.name)) for seat in body.seats]
    if commitment is None:
        await _admit(parts, address, key, game)
        game = await attempt.settle_on(game) if attempt else game
        creation = requests.Create(
            seats=tuple(plans),
            record=_record(body, key),
            seed=body.seed,
            clock=body.clock or (PUBLIC_CLOCK if body.public else None),
            public=body.public,
            expires_ms=expiry_ms(),
        )
        commitment = (await _create(parts, game, creation))["commitment"]
    secret = await parts.context.secret()
    seats: list[dict[str, Any]] = [{"seat": seat} for seat in range(len(plans))]
    for seat, plan in enumerate(plans):
        if plan.bot is None:
            held = Pass("invite" if plan.open else "seat", seat)
            seats[seat]["token"] = tokens.issue(secret, game, held)
    response = json_response({"id": game, "commitment": commitment, "seats": seats}, 201)
    response.headers["Location"] = f"{parts.context.settings.path_prefix}/v1/games/{game}"
    return response


@router.post(
    "/v1/games/{id}/rematch",
    openapi_extra=described(
        "Rematch", Trouble.NO_REMATCH, Trouble.TOO_MANY_REQUESTS, *_OF_A_NEW_GAME, by=["token"]
    ),
)
async def rematch(visit: Seated) -> Response:
    """Gives every player who asks the same new game, and the invitation to their own seat."""
    parts, secret = visit.parts, await visit.parts.context.secret()
    if not visit.record.over or visit.record.owner is not None:
        raise Problem(Trouble.NO_REMATCH)
    derived = hmac.digest(secret, f"rematch {visit.game}".encode(), "sha256")
    game = game_id(partition_of(visit.game), derived)
    await visit.count_as_costly()
    existing = await parts.context.logs.record(game)
    if existing is not None and existing.over:
        raise Problem(Trouble.NO_REMATCH, "The rematch of this game is over already.")
    if existing is None:
        (first,) = await parts.context.logs.entries(visit.game, 0, 1)
        created = Commit.model_validate_json(first.commit).events[0]
        assert isinstance(created, GameCreated)
        seats = tuple(SeatPlan(bot=plan.bot, open=plan.bot is None) for plan in created.seats)
        await _admit(parts, visit.address, None, game)
        creation = requests.Create(seats=seats, clock=created.clock, expires_ms=expiry_ms())
        await _create(parts, game, creation)
    seat = visit.player.seat
    token = tokens.issue(secret, game, Pass("invite", seat))
    return json_response({"id": game, "seat": seat, "token": token})


@router.get("/v1/lobby", openapi_extra=described("Lobby", Trouble.TOO_MANY_REQUESTS))
async def lobby(request: Request) -> Response:
    """The newest public games that have an open seat."""
    parts = parts_of(request)
    await parts.limits.costly_request(address_of(request.scope))
    games = [game for each in parts.context.partitions for game in await _open_games(parts, each)]
    games.sort(key=lambda game: game["created_at"], reverse=True)
    return json_response({"games": games[:MAX_LOBBY_GAMES]})


def _record(body: NewGame, key: str | None) -> dict[str, str]:
    fields = {"owner": key, "ref": body.ref}
    for index, seat in enumerate(body.seats):
        fields |= {f"name:{index}": seat.name, f"ref:{index}": seat.ref}
    return {name: value for name, value in fields.items() if value}


async def _commitment(parts: Parts, game: str) -> str | None:
    """None if the request that was to create this game did not get so far."""
    if not (entries := await parts.context.logs.entries(game, 0, 1)):
        return None
    first = orjson.loads(entries[0].commit)
    if not await parts.durability.holds(Receipt(game, 1, first["hash"])):
        raise Problem(Trouble.UNAVAILABLE)
    return str(first["events"][0]["commitment"])


async def _admit(parts: Parts, address: str, key: str | None, game: str) -> None:
    if key is None and parts.context.settings.keys_only:
        raise Problem(Trouble.BAD_KEY, "On this server, only an API key creates games.")
    await parts.limits.room_for_a_game(partition_of(game))
    await parts.limits.new_game(address, key)


async def _create(parts: Parts, game: str, creation: requests.Create) -> Reply:
    return await parts.granted(game, parts.request_client.ask("table", game, creation))


async def _open_games(parts: Parts, partition: int) -> list[dict[str, Any]]:
    keys, redis = keys_of(partition), parts.context.redis
    newest = ("ZRANGE", keys.lobby, 0, MAX_LOBBY_GAMES - 1, "REV", "WITHSCORES")
    flat = await redis.call(partition, *newest)
    reads: list[Command] = []
    for game in map(bytes.decode, flat[::2]):
        reads += [("HGETALL", keys.game(game)), ("HGET", keys.view(game), "views")]
    replies = await redis.pipeline(partition, reads) if reads else []
    games = []
    for created, fields, views in zip(flat[1::2], replies[::2], replies[1::2], strict=True):
        record = Record.from_reply(fields)
        view = orjson.loads(by_viewer(views)[None]) if views else None
        if record is not None and view is not None and view["status"] == "waiting":
            games.append(_listing(view, record, int(float(created))))
    return games


def _listing(view: dict[str, Any], record: Record, created_ms: int) -> dict[str, Any]:
    clock = view["clock"]
    return {
        "id": view["id"],
        "created_at": format_time(created_ms),
        "seed_chosen": view["seed_chosen"],
        "clock": clock and {"seconds": clock["seconds"], "bank_seconds": clock["bank_seconds"]},
        "seats": [
            {"seat": player["seat"], "name": name, "bot": player["bot"], "open": player["open"]}
            for player, name in zip(view["players"], record.names, strict=True)
        ],
    }
