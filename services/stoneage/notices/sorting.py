"""From an account's box to those of its address and its browsers, as the account has chosen."""

from collections.abc import Sequence

from stoneage.database import blocks, notice_settings, push_subscriptions
from stoneage.history.ids import AccountId
from stoneage.runtime.context import Context, now_ms
from stoneage.store.notices import boxes
from stoneage.store.notices.boxes import Box, Settled
from stoneage.store.notices.notice import Notice


async def sort(context: Context, due: Sequence[Box]) -> None:
    """Takes the same few queries for any number of accounts."""
    contents = await boxes.read(context.redis, due)
    waiting = {
        AccountId(box.recipient): each.notices for box, each in zip(due, contents, strict=True)
    }
    senders = {each.sender for notices in waiting.values() for each in notices if each.sender}
    read = context.database.read
    settings = await read(notice_settings.of_each, waiting.keys())
    browsers = await read(push_subscriptions.browsers_of, waiting.keys())
    blocked = await read(blocks.among, {*waiting, *senders}) if senders else set()
    posts: list[tuple[Box, Notice]] = []
    for account, notices in waiting.items():
        chosen = settings[account]
        for notice in notices:
            if frozenset((account, notice.sender)) in blocked:
                continue
            if notice.topic not in chosen.push_off:
                posts += [(Box("push", browser), notice) for browser in browsers[account]]
            if context.settings.smtp_url and chosen.wants_mail(notice.topic):
                posts.append((Box("mail", account), notice))
    await boxes.post(context.redis, posts, now_ms())
    settled = [Settled(box, each.notices) for box, each in zip(due, contents, strict=True)]
    await boxes.settle(context.redis, settled)
