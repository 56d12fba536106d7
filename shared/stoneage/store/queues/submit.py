"""Sending moves to whichever service holds their games: by pub/sub, or through its inbox."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgpack

from stoneage.catalog import RULE_SERVICES
from stoneage.history.commit import canonical
from stoneage.history.ids import GameId
from stoneage.rules.causes import Answer
from stoneage.store.events.orders import Usage
from stoneage.store.keys import keys_of
from stoneage.store.queues.inbox import StreamEntry
from stoneage.store.queues.sender import Sender
from stoneage.store.redis.client import Redis
from stoneage.store.redis.functions import FunctionCall

# While an inbox has an entry of this age, moves queue up behind it.
BACKLOG_MS = 1_000

# A move that was "sent" went by pub/sub, and may never arrive. One that was "queued" is on disk.
Routing = Literal[b"sent", b"queued", b"closed", b"revoked", b"limited", b"older"]


class Submission(NamedTuple):
    game: GameId
    answer: Answer
    # None for a bot.
    sender: Sender | None = None
    reply: str = ""
    # Whether it may go by pub/sub. Only for a sender that will send it again if no reply comes.
    direct: bool = False
    # Set for a move from standing orders, which goes through an inbox.
    orders: Usage | None = None


async def submit(redis: Redis, partition: int, moves: Sequence[Submission]) -> list[Routing]:
    """Says for each move which way it went, or why it went nowhere."""
    keys, call = keys_of(partition), FunctionCall("submit")
    command = call.command(
        inboxes={service: call.key(keys.inbox(service)) for service in RULE_SERVICES},
        backlog_ms=BACKLOG_MS,
        channel_prefix=keys.moves(""),
        moves=[
            {
                "game": game,
                "record": call.key(keys.game(game)),
                "decision": str(answer.decision),
                "sender": sender,
                "request": canonical(answer),
                "signed": answer.signature is not None,
                "reply_to": reply_to,
                "direct": direct,
                "orders": orders and orders.to_json(),
            }
            for game, answer, sender, reply_to, direct, orders in moves
        ],
    )
    routings: list[Routing] = await redis.call(partition, *command)
    return routings


def direct_channel(partition: int, service: str) -> str:
    return keys_of(partition).moves(service)


def direct_entries(message: bytes) -> list[StreamEntry]:
    """The moves in a message of `direct_channel`, as the entries that they would have been."""
    sent_ms, moves = msgpack.unpackb(message, raw=True)
    entry_id = b"%d-0" % sent_ms
    return [
        StreamEntry(entry_id, game.decode(), digest.decode(), b"", request, reply_to, {}, True)
        for game, digest, request, reply_to in moves
    ]
