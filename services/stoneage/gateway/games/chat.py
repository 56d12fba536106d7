"""A table's chat as one reader is shown it."""

from typing import NamedTuple

import orjson

from stoneage.history.ids import AccountId, GameId, Seq
from stoneage.history.record import Record
from stoneage.history.times import parse_time
from stoneage.runtime.context import Context, now_ms
from stoneage.schemas.chat import ChatHistory, ChatMessage
from stoneage.store.chat import hidden
from stoneage.store.chat.messages import Message

OPEN_AFTER_THE_END_MS = 24 * 3_600_000


class Conversation(NamedTuple):
    """What is the same for every reader."""

    record: Record
    messages: list[Message]
    open: bool

    async def shown_to(self, context: Context, reader: AccountId | None) -> ChatHistory:
        blocked = await hidden.from_reader(context.redis, reader) if reader else set()
        return ChatHistory(
            messages=[
                shown(each, self.record)
                for each in self.messages
                if each.account_in(self.record) not in blocked
            ],
            open=self.open,
            platform=self.record.owner is not None,
        )


def shown(message: Message, record: Record) -> ChatMessage:
    seat = None if message.author.has_left(record) else message.author.seat
    return ChatMessage(id=message.id, seat=seat, text=message.text, at=message.at)


async def is_open(context: Context, game: GameId, record: Record) -> bool:
    if not record.over:
        return True
    last = await context.logs.entries(game, Seq(record.seq - 1), record.seq)
    ended_ms = parse_time(orjson.loads(last[0].commit)["at"]) if last else 0
    return now_ms() < ended_ms + OPEN_AFTER_THE_END_MS
