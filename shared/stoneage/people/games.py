"""Finding every seat that an account has, in Redis and in the archive."""

from contextlib import suppress

from stoneage.archive.files import DamagedError
from stoneage.database import personal_data
from stoneage.history.ids import AccountId
from stoneage.rules.seats import numbered
from stoneage.runtime.context import Context
from stoneage.store.events import unrecorded
from stoneage.store.people import seated
from stoneage.store.people.erasures import Seat


async def seats_of(context: Context, account: AccountId) -> list[Seat]:
    # A game is in Redis, then only among the unrecorded, then among the results. In this order
    # none is missed.
    games = set(await seated.games_of(context.redis, context.partitions, account))
    for partition in context.partitions:
        games |= await unrecorded.outside_redis(context.redis, partition)
    seats = await context.database.read(personal_data.ended_seats, account)
    for game in games:
        with suppress(DamagedError):
            if record := await context.logs.record(game):
                holders = numbered(record.accounts)
                seats |= {(game, seat) for seat, holder in holders if holder == account}
    return [Seat(*each) for each in sorted(seats)]
