"""Giving standing orders, and reading one's own."""

import hashlib
import secrets

from stoneage.gameplay.standing_orders import in_force
from stoneage.gateway.protocol.errors import ErrorCode, Problem, not_durable
from stoneage.gateway.protocol.orders import NewOrders, shown
from stoneage.gateway.routes.context import AsPlayer, new_router
from stoneage.gateway.routes.responses import BODY_ERRORS, GAME_ERRORS, errors
from stoneage.rules.refusals import Refusal
from stoneage.schemas.orders import Orders
from stoneage.store.events import orders
from stoneage.store.events.durability import CommitRef

_NAME_BYTES = 12
_REFUSED: dict[orders.Replaced, ErrorCode | Refusal] = {
    b"changed": ErrorCode.ORDERS_CHANGED,
    b"revoked": ErrorCode.BAD_TOKEN,
    b"over": Refusal.GAME_OVER,
}

router = new_router("play")


@router.get("/v1/games/{id}/orders", responses=errors(*GAME_ERRORS))
async def standing_orders(call: AsPlayer) -> Orders:
    """The orders of the token's seat. Nobody else can read them."""
    stored = orders.stored_in(call.record, call.player.seat)
    return shown(in_force(stored), stored.version)


@router.put(
    "/v1/games/{id}/orders",
    responses=errors(
        *GAME_ERRORS, *BODY_ERRORS, *_REFUSED.values(), Refusal.RESIGNED, Refusal.OLDER_RULES
    ),
)
async def give_orders(call: AsPlayer, body: NewOrders) -> Orders:
    """Replaces the seat's standing orders. They also answer a decision that is open already."""
    deps, record, player = call.deps, call.record, call.player
    await call.count_as_costly()
    if record.over:
        raise Problem(Refusal.GAME_OVER)
    if record.format == 1:
        detail = "Standing orders need version 2 of the rules, and this game has version 1."
        raise Problem(Refusal.OLDER_RULES, detail)
    seen = (await deps.snapshots.recent(call.game, record)).view(None)
    if seen["players"][player.seat]["resigned"]:
        raise Problem(Refusal.RESIGNED)
    name, listed = _name_for(body), body.listed()
    outcome = await orders.replace(
        deps.context.redis,
        call.game,
        player.seat,
        listed,
        name=name,
        reissues=player.reissues,
        only_version=body.version,
    )
    if outcome in _REFUSED:
        raise Problem(_REFUSED[outcome])
    # Confirming any commit makes a write and waits for it, and so for all writes before it.
    if not await deps.durability.is_durable(CommitRef(call.game, record.seq, record.hash)):
        raise not_durable()
    return shown(listed, orders.first_version(name))


def _name_for(body: NewOrders) -> str:
    """The same orders in place of the same version get the same name, which marks a repeat."""
    if body.version is None:
        return secrets.token_hex(_NAME_BYTES)
    return hashlib.sha256(repr(body).encode()).digest()[:_NAME_BYTES].hex()
