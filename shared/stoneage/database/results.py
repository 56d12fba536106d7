"""The results of ended games: keeping them, voiding them, and listing an account's."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select

from stoneage.database import claims, locks, rerating
from stoneage.database.tables.accounts import accounts
from stoneage.database.tables.results import result_seats, results, voided_results
from stoneage.history.ids import AccountId, GameId
from stoneage.history.ratings import Rating
from stoneage.history.results import Points, Result, SeatResult, with_claims

# What `games_of` takes as a cursor.
CURSOR_PATTERN = r"^[0-9]{1,15}\.[0-9]{1,6}$"

# Built once, since building it takes longer than running it.
_SEATS = (
    select(
        result_seats,
        results.c.status,
        results.c.reason,
        results.c.public,
        results.c.pool.label("rated_in"),
        voided_results.c.voided_ms,
        accounts.c.name,
    )
    .join_from(result_seats, results, results.c.game == result_seats.c.game)
    .outerjoin(voided_results, voided_results.c.game == result_seats.c.game)
    .outerjoin(accounts, accounts.c.id == result_seats.c.account)
    .where(result_seats.c.game.in_(bindparam("games", expanding=True)))
    .order_by(result_seats.c.game, result_seats.c.seat)
)


class Change(NamedTuple):
    before: int
    after: Rating


class Recorded(NamedTuple):
    result: Result
    voided: bool
    # By seat. None for a guest, a bot, and an account that was erased.
    names: list[str | None]
    # By seat. None unless the game is rated and has not been voided.
    changes: list[Change | None]


class Page(NamedTuple):
    games: list[Recorded]
    # The cursor of the next page, if there is one.
    next: str | None


def record(connection: Connection, ended: Sequence[Result]) -> None:
    """Keeps and rates each result. One that is kept already, just as it is, changes nothing."""
    locks.hold(connection, rerating.LOCK)
    claimed = claims.of_games(connection, [each.game for each in ended])
    by_game = {each.game: with_claims(each, claimed.get(each.game, {})) for each in ended}
    kept, voided = of_games(connection, by_game), _voided_among(connection, by_game)
    for result in sorted(by_game.values(), key=lambda each: (each.ended_ms, each.game)):
        old, counts = kept.get(result.game), result.pool is not None and result.game not in voided
        if old and old.result == result and {bool(each) for each in old.changes} == {counts}:
            continue
        rerating.unrate_game(connection, result.game)
        for table in (result_seats, results):
            connection.execute(delete(table).filter_by(game=result.game))
        connection.execute(
            insert(results), {each.name: getattr(result, each.name) for each in results.c}
        )
        connection.execute(insert(result_seats), _seat_rows(result, counts=counts))
        rerating.rate_game(connection, result.game)


def record_and_rerate(connection: Connection, ended: Sequence[Result]) -> None:
    """So that a result that is only a little late is never seen without its effects."""
    record(connection, ended)
    rerating.rate_stale(connection)


def void(connection: Connection, game: GameId, now_ms: int) -> bool:
    """Takes a game out of the ratings for good. False if it has no rated result, or is void.

    If many later games are affected, the ratings service finishes the work.
    """
    locks.hold(connection, rerating.LOCK)
    found = of_game(connection, game)
    if found is None or found.result.pool is None or found.voided:
        return False
    connection.execute(insert(voided_results), {"game": game, "voided_ms": now_ms})
    rerating.unrate_game(connection, game)
    rerating.rate_stale(connection)
    return True


def games_of(
    connection: Connection,
    account: AccountId,
    cursor: str | None = None,
    limit: int = 20,
    *,
    aborted: bool = True,
) -> Page:
    """The latest first. `aborted` says whether to list those too."""
    seat = result_seats.c
    query = select(seat.ended_ms, seat.game).filter_by(account=account)
    if not aborted:
        query = query.where(seat.outcome != "aborted")
    # A cursor is a time and how many games of that time have been listed. It names no game, since
    # not every reader may learn each game's id.
    until_ms, listed = map(int, cursor.split(".")) if cursor else (None, 0)
    if until_ms is not None:
        query = query.where(seat.ended_ms <= until_ms).offset(listed)
    query = query.order_by(seat.ended_ms.desc(), seat.game.desc()).limit(limit + 1)
    found = connection.execute(query).all()
    rows, following = found[:limit], None
    if len(found) > limit:
        last_ms = rows[-1].ended_ms
        ties = sum(row.ended_ms == last_ms for row in rows) + (listed if last_ms == until_ms else 0)
        following = f"{last_ms}.{ties}"
    games = of_games(connection, [row.game for row in rows])
    return Page([games[row.game] for row in rows if row.game in games], following)


def of_game(connection: Connection, game: GameId) -> Recorded | None:
    return of_games(connection, [game]).get(game)


def of_games(connection: Connection, games: Collection[GameId]) -> dict[GameId, Recorded]:
    """Those that have a result. One statement, so that no writer is seen halfway."""
    seats = defaultdict(list)
    for row in connection.execute(_SEATS, {"games": list(games)}):
        seats[row.game].append(row)
    return {game: _recorded(rows) for game, rows in seats.items()}


def _voided_among(connection: Connection, games: Collection[GameId]) -> set[GameId]:
    game = voided_results.c.game
    return set(connection.scalars(select(game).where(game.in_(list(games)))))


def _seat_rows(result: Result, *, counts: bool) -> list[dict[str, Any]]:
    return [
        {
            "game": result.game,
            "seat": number,
            "account": seat.account,
            "ended_ms": result.ended_ms,
            "bot": seat.bot,
            "outcome": seat.outcome,
            "rank": seat.rank,
            "pool": result.pool if counts else None,
            **(seat.points._asdict() if seat.points else {}),
        }
        for number, seat in enumerate(result.seats)
    ]


def _recorded(rows: Sequence[Row[Any]]) -> Recorded:
    first, seats = rows[0], tuple(map(_seat_result, rows))
    return Recorded(
        Result(
            first.game,
            first.ended_ms,
            first.status,
            first.reason,
            first.public,
            first.rated_in,
            seats,
        ),
        voided=first.voided_ms is not None,
        names=[row.name for row in rows],
        changes=[_change(row) for row in rows],
    )


def _seat_result(row: Row[Any]) -> SeatResult:
    points = None if row.rank is None else Points(*[getattr(row, each) for each in Points._fields])
    return SeatResult(row.account, row.bot, row.outcome, row.rank, points)


def _change(row: Row[Any]) -> Change | None:
    if None in (row.pool, row.rating_before, row.rating):
        return None
    return Change(round(row.rating_before), Rating(row.rating, row.deviation, row.games))
