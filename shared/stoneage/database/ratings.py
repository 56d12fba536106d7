"""Reading ratings: an account's, and the best."""

from sqlalchemy import Connection, select

from stoneage.database.tables.results import ratings
from stoneage.history.ids import AccountId
from stoneage.history.ratings import Rating
from stoneage.history.results import Pool

_FIGURES = (ratings.c.rating, ratings.c.deviation, ratings.c.games)


def current(connection: Connection, account: AccountId, pool: Pool) -> Rating:
    """A newcomer's rating, if the account has no rated game in that pool."""
    found = connection.execute(select(*_FIGURES).filter_by(account=account, pool=pool)).first()
    return Rating(*found) if found else Rating()
