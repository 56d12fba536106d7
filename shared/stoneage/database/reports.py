"""What players have reported to the moderators."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, select, update

from stoneage.database.tables.accounts import accounts
from stoneage.database.tables.moderation import reports
from stoneage.database.upserts import insert_into
from stoneage.history.ids import AccountId, GameId
from stoneage.rules.seats import SeatNumber
from stoneage.schemas.moderation import About, Evidence

PAGE = 50
KEEP_CLOSED_MS = 90 * 24 * 3_600_000

_report = reports.c


class Report(NamedTuple):
    id: str
    created_ms: int
    reporter: AccountId | None
    reported: AccountId | None
    game: GameId | None
    seat: SeatNumber | None
    tenure: int | None
    about: About
    comment: str
    evidence: str
    closed_ms: int | None = None


def file(connection: Connection, report: Report) -> bool:
    """A repeat changes nothing. False if one of its accounts has been erased."""
    named = {report.reporter, report.reported} - {None}
    there = select(accounts.c.id).where(accounts.c.id.in_(named))
    if len(connection.execute(there.with_for_update(read=True, key_share=True)).all()) < len(named):
        return False
    connection.execute(insert_into(connection, reports).on_conflict_do_nothing(), report._asdict())
    return True


def by_id(connection: Connection, report: str) -> Report | None:
    found = connection.execute(select(reports).where(_report.id == report)).first()
    return None if found is None else Report(*found)


def oldest_open(connection: Connection) -> tuple[list[Report], int]:
    """A page of them, and how many there are."""
    is_open = _report.closed_ms.is_(None)
    page = select(reports).where(is_open).order_by(_report.created_ms).limit(PAGE)
    count = connection.execute(select(func.count()).where(is_open)).scalar_one()
    return [Report(*row) for row in connection.execute(page)], count


def about_account(connection: Connection, account: AccountId) -> list[Report]:
    return _latest(connection, _report.reported == account)


def about_game(connection: Connection, game: GameId) -> list[Report]:
    return _latest(connection, _report.game == game)


def close(connection: Connection, report: str, now_ms: int) -> None:
    """Also deletes the reports that were closed long ago."""
    still_open = update(reports).where(_report.id == report, _report.closed_ms.is_(None))
    connection.execute(still_open.values(closed_ms=now_ms))
    connection.execute(delete(reports).where(_report.closed_ms < now_ms - KEEP_CLOSED_MS))


def erase_evidence(connection: Connection, seats: Iterable[tuple[GameId, SeatNumber]]) -> None:
    """The copies of these seats' names and messages."""
    blank = update(reports).values(evidence=Evidence().model_dump_json())
    at_seat = blank.where(
        _report.game == bindparam("of_game"), _report.seat == bindparam("of_seat")
    )
    if wanted := [{"of_game": game, "of_seat": seat} for game, seat in seats]:
        connection.execute(at_seat, wanted)


def _latest(connection: Connection, condition: ColumnElement[bool]) -> list[Report]:
    query = select(reports).where(condition).order_by(_report.created_ms.desc()).limit(PAGE)
    return [Report(*row) for row in connection.execute(query)]
