"""Reading ratings: an account's, its course, and the best."""

import math
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from stoneage.database.tables.accounts import accounts
from stoneage.database.tables.results import ratings, result_seats
from stoneage.history.ids import AccountId
from stoneage.history.ratings import PROVISIONAL_GAMES, Rating
from stoneage.history.results import POOLS, Pool

MAX_POINTS = 200

_FIGURES = (ratings.c.rating, ratings.c.deviation, ratings.c.games)
_OF_ACCOUNT = select(ratings.c.pool, *_FIGURES).filter_by(account=bindparam("account"))
_seat = result_seats.c
_COURSE = (
    select(_seat.ended_ms, _seat.games, _seat.rating)
    .filter_by(account=bindparam("account"), pool=bindparam("pool"))
    .where(_seat.games % bindparam("step") == bindparam("remainder"))
    .order_by(_seat.ended_ms.desc(), _seat.game.desc())
    .limit(MAX_POINTS)
)


class Point(NamedTuple):
    ended_ms: int
    games: int
    rating: float


def of_account(connection: Connection, account: AccountId) -> dict[Pool, Rating]:
    """Has a newcomer's rating for a pool in which the account has no rated game."""
    rows = connection.execute(_OF_ACCOUNT, {"account": account})
    return dict.fromkeys(POOLS, Rating()) | {pool: Rating(*figures) for pool, *figures in rows}


def current(connection: Connection, account: AccountId, pool: Pool) -> Rating:
    return of_account(connection, account)[pool]


def courses(connection: Connection, account: AccountId) -> dict[Pool, list[Point]]:
    """The rating after each game or, of many, after every n-th. The latest is the last."""
    found = {}
    for pool, rating in of_account(connection, account).items():
        step = max(1, math.ceil(rating.games / MAX_POINTS))
        given = {"account": account, "pool": pool, "step": step, "remainder": rating.games % step}
        found[pool] = [Point(*row) for row in reversed(connection.execute(_COURSE, given).all())]
    return found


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
