"""What a cause holds when its player has signed it. `history/signed_moves.py` checks it."""

from typing import Annotated

from pydantic import Field

from stoneage.rules.orders import MAX_QUEUED_PLACEMENTS, TaggedOrder
from stoneage.rules.value import Value

BATCH_BYTES = 8

PublicKey = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
SignatureValue = Annotated[str, Field(pattern="^[0-9a-f]{128}$")]
Batch = Annotated[str, Field(pattern=f"^[0-9a-f]{{{2 * BATCH_BYTES}}}$")]
Count = Annotated[int, Field(strict=True, ge=0, le=2**31)]


class PlayerSignature(Value):
    """An Ed25519 signature by a player who had seen the commit whose `seq` is `seen`.

    The log spells a seat's `key` out once. From then on it gives the key's number, from 0.
    """

    since_format = 2
    key: PublicKey | Count
    seen: Count
    value: SignatureValue


class GivenOrder(Value):
    """One standing order, as it is signed.

    `batch` is a random name for the orders that were given together. `position` is a placement's
    place in their queue, and 0 for any other order.
    """

    since_format = 2
    batch: Batch
    position: Annotated[int, Field(strict=True, ge=0, lt=MAX_QUEUED_PLACEMENTS)]
    item: TaggedOrder
