"""Reading ratings: an account's, its course, and the best."""

import math
from typing import NamedTuple

from sqlalchemy import Connection, select

from stoneage.database.tables.accounts import accounts
from stoneage.database.tables.results import ratings, result_seats
from stoneage.history.ids import AccountId
from stoneage.history.ratings import PROVISIONAL_GAMES, Rating
from stoneage.history.results import Pool

MAX_POINTS = 200

_FIGURES = (ratings.c.rating, ratings.c.deviation, ratings.c.games)


class Point(NamedTuple):
    ended_ms: int
    games: int
    rating: float


def current(connection: Connection, account: AccountId, pool: Pool) -> Rating:
    """A newcomer's rating, if the account has no rated game in that pool."""
    found = connection.execute(select(*_FIGURES).filter_by(account=account, pool=pool)).first()
    return Rating(*found) if found else Rating()


def course(connection: Connection, account: AccountId, pool: Pool) -> list[Point]:
    """The rating after each game or, of many, after every n-th. The latest is the last."""
    seat, games = result_seats.c, current(connection, account, pool).games
    step = max(1, math.ceil(games / MAX_POINTS))
    query = (
        select(seat.ended_ms, seat.games, seat.rating)
        .filter_by(account=account, pool=pool)
        .where(seat.games % step == games % step)
        .order_by(seat.ended_ms.desc(), seat.game.desc())
        .limit(MAX_POINTS)
    )
    return [Point(*row) for row in reversed(connection.execute(query).all())]


def best(connection: Connection, pool: Pool, limit: int) -> list[tuple[str, Rating]]:
    """Names and ratings, the highest first. Leaves out the banned, and provisional ratings."""
    query = (
        select(accounts.c.name, *_FIGURES)
        .join_from(ratings, accounts)
        .where(ratings.c.pool == pool, ratings.c.games >= PROVISIONAL_GAMES, ~accounts.c.banned)
        .order_by(ratings.c.rating.desc(), ratings.c.account.desc())
        .limit(limit)
    )
    return [(name, Rating(*figures)) for name, *figures in connection.execute(query)]
