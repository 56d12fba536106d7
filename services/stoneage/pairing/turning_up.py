"""What becomes of a paired table whose players come, or do not. It does no I/O."""

from collections.abc import Set

from stoneage.history.record import Record
from stoneage.pairing.paces import TERMS
from stoneage.rules.causes import Abort
from stoneage.rules.seats import SeatNumber, seat_numbers
from stoneage.store.pairing.tables import PairedTable, Settlement


def has_started(record: Record) -> bool:
    return not _open_seats(record)


def is_overdue(table: PairedTable, now_ms: int) -> bool:
    return table.join_by_ms is not None and now_ms >= table.join_by_ms


def declined(table: PairedTable, record: Record) -> Set[SeatNumber]:
    """The seats whose players have cancelled their seek, or have sat down and left."""
    return table.cancelled | {seat for seat in _open_seats(record) if record.departures(seat)}


def after_abort(table: PairedTable, record: Record, abort: Abort, now_ms: int) -> Settlement:
    """Whoever has not joined yet keeps their seek, if the table was called off before its time."""
    absent = set(declined(table, record))
    if abort.seat is not None:
        absent.add(abort.seat)
    # The table service has a limit of its own on how long a game may wait, which can be shorter.
    expired = abort.by == "clock" and not absent and table.join_by_ms is not None
    if expired or is_overdue(table, now_ms):
        absent |= _open_seats(record)
    accounts = {table.accounts[seat] for seat in absent}
    return Settlement(table.game, False, accounts, TERMS[table.pace].avoid_seconds * 1000)


def _open_seats(record: Record) -> set[SeatNumber]:
    accounts = record.accounts
    return {seat for seat in seat_numbers(record.players) if accounts[seat] is None}
