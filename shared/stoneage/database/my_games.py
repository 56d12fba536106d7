"""An account's ended games, for its own list."""

from sqlalchemy import Connection, select, tuple_

from stoneage.database import results
from stoneage.database.tables.results import result_seats
from stoneage.history.ids import AccountId


def ended(
    connection: Connection, account: AccountId, before: tuple[int, str] | None, limit: int
) -> list[results.Recorded]:
    """The latest first. `before` is a time and a game, so that a page can go on from any game."""
    seat = result_seats.c
    query = select(seat.game).filter_by(account=account)
    if before is not None:
        query = query.where(tuple_(seat.ended_ms, seat.game) < before)
    latest = query.order_by(seat.ended_ms.desc(), seat.game.desc()).limit(limit)
    games = list(connection.scalars(latest))
    found = results.of_games(connection, games)
    return [found[game] for game in games if game in found]
