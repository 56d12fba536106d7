"""Keeping the games that were played as a guest."""

from stoneage.gateway.games import claiming
from stoneage.gateway.games.creation import check_format_for_accounts
from stoneage.gateway.protocol.bodies import ClaimRequest
from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.gateway.routes.callers import SESSION_ERRORS, SignedIn
from stoneage.gateway.routes.context import GameInPath, new_router
from stoneage.gateway.routes.responses import BODY_ERRORS, errors
from stoneage.schemas.my_games import Claimed

_CLAIM_ERRORS = (
    ErrorCode.BAD_TOKEN,
    ErrorCode.NO_SUCH_GAME,
    ErrorCode.NOT_FOUND,
    ErrorCode.NOT_CLAIMABLE,
    ErrorCode.ALREADY_SEATED,
    ErrorCode.TOO_MANY_RUNNING_GAMES,
    ErrorCode.UPGRADE_IN_PROGRESS,
)

router = new_router("seats")


@router.post(
    "/v1/games/{id}/claim", responses=errors(*SESSION_ERRORS, *_CLAIM_ERRORS, *BODY_ERRORS)
)
async def claim(call: SignedIn, game: GameInPath, body: ClaimRequest) -> Claimed:
    """Gives the account a seat that was taken as a guest. The game may have ended."""
    await call.deps.limits.costly_request(call.address)
    await call.deps.record(game)
    await check_format_for_accounts(call.deps.context)
    return Claimed(seat=await claiming.claim(call.deps.context, game, call.session, body.token))
