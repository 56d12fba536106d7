"""Who is told of a seat's game: its account, or else the browser that its guest has named.

The record's field `push:N` is the count of reissues of the guest's token, and the browser's id. So
it lapses with that token. The field `push` marks a game that has ever had one.
"""

from stoneage.history.ids import GameId
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.store.events.records import update_record
from stoneage.store.notices.boxes import Box
from stoneage.store.notices.notice import BrowserId
from stoneage.store.redis.client import Redis


def boxes_of(record: Record) -> dict[SeatNumber, Box]:
    found = {}
    for seat, account in numbered(record.accounts):
        reissues, _, browser = record.fields.get(f"push:{seat}", "").partition(" ")
        if account:
            found[seat] = Box("accounts", account)
        elif reissues == str(record.reissues(seat)):
            found[seat] = Box("push", browser)
    return found


async def name_browser(
    redis: Redis, game: GameId, record: Record, seat: SeatNumber, browser: BrowserId
) -> bool:
    """Whether that changed anything."""
    if boxes_of(record).get(seat) == Box("push", browser) or record.accounts[seat]:
        return False
    changes = {"push": "1", f"push:{seat}": f"{record.reissues(seat)} {browser}"}
    return await update_record(redis, game, changes)
