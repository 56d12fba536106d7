"""Finding a public game to join."""

from fastapi import Request

from stoneage.gateway.access.limits import address_of
from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.gateway.routes.context import dependencies_of, new_router
from stoneage.gateway.routes.responses import errors
from stoneage.history.times import format_time
from stoneage.rules.events import Clock
from stoneage.schemas.answers import Lobby, LobbyGame, LobbySeat
from stoneage.store.readmodels import queries
from stoneage.store.readmodels.views import RenderedViews

MAX_LOBBY_GAMES = 50

router = new_router("games")


@router.get("/v1/lobby", responses=errors(ErrorCode.TOO_MANY_REQUESTS))
async def lobby(request: Request) -> Lobby:
    """The newest public games that have an open seat."""
    deps = dependencies_of(request)
    await deps.limits.costly_request(address_of(request.scope))
    entries: list[queries.LobbyEntry] = []
    for partition in deps.context.partitions:
        entries += await queries.lobby(deps.context.redis, partition, MAX_LOBBY_GAMES)
    entries.sort(key=lambda entry: entry.created_ms, reverse=True)
    return Lobby(games=[game for game in map(_listing, entries) if game][:MAX_LOBBY_GAMES])


def _listing(entry: queries.LobbyEntry) -> LobbyGame | None:
    """None for a game that has started since it was listed."""
    view = RenderedViews(entry.views).view(None)
    if view["status"] != "waiting":
        return None
    clock = view["clock"]
    return LobbyGame(
        id=view["id"],
        created_at=format_time(entry.created_ms),
        seed_chosen=view["seed_chosen"],
        house_rules=view["house_rules"],
        clock=clock and Clock(seconds=clock["seconds"], bank_seconds=clock["bank_seconds"]),
        seats=[
            LobbySeat(seat=player["seat"], name=name, bot=player["bot"], open=player["open"])
            for player, name in zip(view["players"], entry.record.names, strict=True)
        ],
    )
