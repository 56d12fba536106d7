"""Keeping each slow game's log in step with the days off of the accounts that sit at it."""

from collections.abc import Sequence

from stoneage.gameplay.outcomes import committed
from stoneage.history import writing
from stoneage.history.days_off import YEAR_MS
from stoneage.history.game import Game
from stoneage.history.ids import GameId
from stoneage.history.writing import Step
from stoneage.rules.causes import DaysOff
from stoneage.rules.seats import SeatNumber, numbered
from stoneage.runtime.context import Context
from stoneage.store.events.append import Outcome
from stoneage.store.events.records import live_records
from stoneage.store.people import days_off

# When the latest days off of each seat's account end, or ended.
Ends = dict[SeatNumber, int]


async def read_ends(context: Context, partition: int, games: Sequence[Game]) -> dict[GameId, Ends]:
    """Of those of the games that days off can bear on."""
    ids = [game.id for game in games if game.state.decision and game.state.days_off_apply]
    records = await live_records(context.redis, partition, ids)
    accounts = {each for record in records.values() for each in record.accounts if each}
    periods = await days_off.of_accounts(context.redis, accounts)
    return {
        game: {
            seat: periods[account][-1].until_ms
            for seat, account in numbered(record.accounts)
            if account and periods[account]
        }
        for game, record in records.items()
    }


def log_a_change(game: Game, ends: Ends, now_ms: int) -> Outcome | None:
    """The commit for one seat whose days off the log has wrong. That commit brings the next look.

    None between two decisions. `subscriptions` says which decisions bring a look when they open.
    """
    if not game.state.days_off_apply:
        return None
    for number, seat in numbered(game.state.seats):
        until_ms = ends.get(number, 0)
        if seat.resigned or not 0 < until_ms - max(now_ms, game.at_ms) <= YEAR_MS:
            until_ms = 0
        if until_ms != seat.days_off_until_ms:
            step = writing.act(game, DaysOff(seat=number, until_ms=until_ms or None), now_ms)
            if isinstance(step, Step):
                return committed(step)
    return None
