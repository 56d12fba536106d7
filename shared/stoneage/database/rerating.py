"""Keeping ratings as if every game had been rated in the order of (ended_ms, game).

A game's figures follow from those of each player's game before it. Whoever changes them marks each
such player's next game as stale, so the change spreads only as far as it has an effect, and in as
many short transactions as that takes. Every writer holds the lock `LOCK`.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, exists, select, tuple_, update

from stoneage.database import locks
from stoneage.database.tables.accounts import accounts
from stoneage.database.tables.results import ratings, result_seats, results, stale_results
from stoneage.database.upserts import insert_into
from stoneage.history.ids import GameId
from stoneage.history.ratings import Entrant, Rating, rate
from stoneage.history.results import LEFT

LOCK = "ratings"
# SQLite has one writer at a time, so a sign-up may have to wait for this many.
GAMES_A_TRANSACTION = 25

_seat = result_seats.c
_ORDER = tuple_(_seat.ended_ms, _seat.game)
_HERE = tuple_(bindparam("ended_ms", type_=_seat.ended_ms.type), bindparam("game"))
_OF_PLAYER = (_seat.account == bindparam("account"), _seat.pool == bindparam("pool"))
_PREVIOUS = (
    select(_seat.rating, _seat.deviation, _seat.games)
    .where(*_OF_PLAYER, _ORDER < _HERE)
    .order_by(_seat.ended_ms.desc(), _seat.game.desc())
    .limit(1)
)
_NEXT = (
    select(_seat.ended_ms, _seat.game)
    .where(*_OF_PLAYER, _ORDER > _HERE)
    .order_by(_seat.ended_ms, _seat.game)
    .limit(1)
)
_RATED_SEATS = (
    select(result_seats)
    .where(_seat.game == bindparam("game"), _seat.pool.is_not(None))
    .order_by(_seat.seat)
)
_UPDATE = update(result_seats).where(
    _seat.game == bindparam("of_game"), _seat.seat == bindparam("of_seat")
)
_FIRST_STALE = select(stale_results).order_by(*stale_results.primary_key).limit(1)


def rate_game(connection: Connection, game: GameId) -> None:
    """Does nothing for a game that does not count."""
    seats = connection.execute(_RATED_SEATS, {"game": game}).all()
    entrants = [
        Entrant(_before(connection, each), each.rank, each.outcome in LEFT) for each in seats
    ]
    for seat, entrant, after in zip(seats, entrants, rate(entrants) if seats else [], strict=True):
        figures = {"rating_before": entrant.rating.value, **_columns(after)}
        changed = any(getattr(seat, name) != value for name, value in figures.items())
        if changed:
            connection.execute(_UPDATE, {"of_game": game, "of_seat": seat.seat, **figures})
        _pass_on(connection, seat, after, changed=changed)


def unrate_game(connection: Connection, game: GameId) -> None:
    blank = dict.fromkeys(("pool", "rating_before", *_columns(Rating())))
    for seat in connection.execute(_RATED_SEATS, {"game": game}).all():
        connection.execute(_UPDATE, {"of_game": game, "of_seat": seat.seat, **blank})
        _pass_on(connection, seat, _before(connection, seat), changed=True)


def has_stale(connection: Connection) -> bool:
    return connection.execute(_FIRST_STALE).first() is not None


def rate_stale(connection: Connection, limit: int = GAMES_A_TRANSACTION) -> int:
    """Rates the earliest stale games again. Gives how many, so 0 once none is left."""
    locks.hold(connection, LOCK)
    for done in range(limit):
        if (stale := connection.execute(_FIRST_STALE).first()) is None:
            return done
        connection.execute(delete(stale_results).filter_by(**stale._asdict()))
        rate_game(connection, stale.game)
    return limit


def mark_all_stale(connection: Connection, after: str, limit: int = 1_000) -> GameId | None:
    """Marks the rated games whose ids follow `after`. Gives the last of them, to go on from."""
    locks.hold(connection, LOCK)
    game = results.c.game
    rated = select(results.c.ended_ms, game).where(game > after, results.c.pool.is_not(None))
    rows = connection.execute(rated.order_by(game).limit(limit)).all()
    _mark_stale(connection, rows)
    return GameId(rows[-1].game) if rows else None


def drop_baseless(connection: Connection) -> None:
    """Removes each rating that rests on no game."""
    locks.hold(connection, LOCK)
    played = exists().where(_seat.account == ratings.c.account, _seat.pool == ratings.c.pool)
    connection.execute(delete(ratings).where(~played))


def _mark_stale(connection: Connection, games: Sequence[Row[Any, Any]]) -> None:
    if games:
        marking = insert_into(connection, stale_results).on_conflict_do_nothing()
        connection.execute(marking, [each._asdict() for each in games])


def _before(connection: Connection, seat: Row[Any]) -> Rating:
    found = connection.execute(_PREVIOUS, _place(seat)).first()
    # A row that was damaged has no figures until `rebuild` comes to it.
    return Rating(*found) if found and None not in found else Rating()


def _pass_on(connection: Connection, seat: Row[Any], rating: Rating, *, changed: bool) -> None:
    """`rating` is what the player comes to their next game with, or has today if there is none."""
    following = connection.execute(_NEXT, _place(seat)).first()
    if following is None:
        _set_current(connection, {"account": seat.account, "pool": seat.pool}, rating)
    elif changed:
        _mark_stale(connection, [following])


def _set_current(connection: Connection, whose: dict[str, str], rating: Rating) -> None:
    # The row lock keeps the account from being erased before its rating is written.
    account = select(accounts.c.id).filter_by(id=whose["account"])
    if not rating.games:
        connection.execute(delete(ratings).filter_by(**whose))
    elif connection.scalar(account.with_for_update(read=True, key_share=True)):
        writing = insert_into(connection, ratings).values(**whose, **_columns(rating))
        connection.execute(
            writing.on_conflict_do_update(index_elements=list(whose), set_=_columns(rating))
        )


def _place(seat: Row[Any]) -> dict[str, Any]:
    return {name: getattr(seat, name) for name in ("account", "pool", "ended_ms", "game")}


def _columns(rating: Rating) -> dict[str, float]:
    return {"rating": rating.value, "deviation": rating.deviation, "games": rating.games}
