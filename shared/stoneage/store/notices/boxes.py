"""The notices that wait, in a box for each recipient in each lane.

A notice for an account goes into the lane `accounts`. The notices service moves it from there to
the account's box in `mail`, and to that of each of its browsers in `push`. `letters` has the mails
that somebody asked for: to confirm an address, or to reset a password.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import orjson

from stoneage.history.ids import AccountId
from stoneage.store.keys import keys_of
from stoneage.store.notices.notice import Notice
from stoneage.store.partitions import META
from stoneage.store.redis.client import Command, Redis, pairs
from stoneage.store.redis.functions import FunctionCall

Lane = Literal["accounts", "push", "mail", "letters"]

MAX_NOTICES_A_BOX = 200
KEEP_SECONDS = 3 * 24 * 3600
# Longer than the longest clock and bank, so that one turn is told once.
REMEMBER_TURN_SECONDS = 61 * 24 * 3600

_ATTEMPTS = b"attempts"


class Box(NamedTuple):
    lane: Lane
    recipient: str

    @property
    def key(self) -> str:
        return keys_of(META).named(f"notices:box:{self.lane}:{self.recipient}")


class Contents(NamedTuple):
    notices: list[Notice]
    # How often in a row sending has failed.
    attempts: int


class Settled(NamedTuple):
    """What became of a box's contents."""

    box: Box
    # Those that need no further attempt. One that was replaced meanwhile stays.
    done: Sequence[Notice]
    # What is in the box, or comes into it, counts as posted then. None for no pause.
    pause_until_ms: int | None = None
    attempts: int = 0


async def notify(redis: Redis, account: AccountId, notice: Notice, now_ms: int) -> None:
    """Tells an account, in the ways that it has chosen. Any service may call it, and repeat it.

    A round of a tournament is `Notice("round", ID, NUMBER, page="tournaments/ID", title=NAME)`.
    """
    await post(redis, [(Box("accounts", account), notice)], now_ms)


async def post(redis: Redis, notices: Sequence[tuple[Box, Notice]], now_ms: int) -> None:
    """Leaves out a notice that its box has had before.

    A letter is different: somebody waits for it, so it goes each time, and without waiting for the
    next attempt at an earlier one, whose address may have been mistyped.
    """
    if not notices:
        return
    call, keys = FunctionCall("post_notices"), keys_of(META)
    items = [
        {
            **_names(call, box),
            "field": notice.key,
            "text": _encoded(notice),
            "remember_seconds": REMEMBER_TURN_SECONDS if notice.asks_for_move else KEEP_SECONDS,
            "occurrence": f"{notice.occurrence} {notice.deadline_ms}",
            "told": call.key(keys.named(f"notices:told:{box.lane}:{box.recipient}:{notice.key}"))
            if box.lane != "letters"
            else None,
        }
        for box, notice in notices
    ]
    command = call.command(
        notices=items,
        now_ms=now_ms,
        most=MAX_NOTICES_A_BOX,
        keep_seconds=KEEP_SECONDS,
    )
    await redis.call(META, *command)


async def due(redis: Redis, posted_by: Mapping[Lane, int], most: int) -> dict[Lane, list[Box]]:
    """In each lane, the boxes whose first notice was posted by that time, the oldest first."""
    commands: list[Command] = [
        ("ZRANGE", _queue(lane), "-inf", ms, "BYSCORE", "LIMIT", 0, most)
        for lane, ms in posted_by.items()
    ]
    found = zip(posted_by, await redis.pipeline(META, commands), strict=True)
    return {lane: [Box(lane, each.decode()) for each in members] for lane, members in found}


async def read(redis: Redis, boxes: Sequence[Box]) -> list[Contents]:
    found = []
    for reply in await redis.pipeline(META, [("HGETALL", box.key) for box in boxes]):
        fields = pairs(reply)
        attempts = int(fields.pop(_ATTEMPTS, 0))
        found.append(Contents([Notice(*orjson.loads(each)) for each in fields.values()], attempts))
    return found


async def settle(redis: Redis, outcomes: Sequence[Settled]) -> None:
    call = FunctionCall("settle_notices")
    boxes = [
        {
            **_names(call, each.box),
            "done": {notice.key: _encoded(notice) for notice in each.done},
            "pause_until_ms": each.pause_until_ms,
            "attempts": each.attempts,
        }
        for each in outcomes
    ]
    await redis.call(META, *call.command(boxes=boxes, keep_seconds=KEEP_SECONDS))


async def forget(redis: Redis, account: AccountId) -> None:
    """Drops what waits for an account that is erased. A letter holds its address."""
    lanes: tuple[Lane, ...] = ("accounts", "mail", "letters")
    await redis.call(META, "DEL", *(Box(lane, account).key for lane in lanes))


def _queue(lane: Lane) -> str:
    return keys_of(META).named(f"notices:queue:{lane}")


def _names(call: FunctionCall, box: Box) -> dict[str, str]:
    queue = call.key(_queue(box.lane))
    return {"box": call.key(box.key), "queue": queue, "recipient": box.recipient}


def _encoded(notice: Notice) -> bytes:
    return orjson.dumps(tuple(notice))
