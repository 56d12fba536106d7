"""Who may sit where, in a game that has accounts at its table."""

from collections.abc import Mapping
from enum import Enum, auto

from stoneage.history.ids import AccountId
from stoneage.history.record import Record
from stoneage.rules.seats import SeatNumber


class SeatRefusal(Enum):
    """Why a seat is not given. The API's error codes have the same names."""

    ACCOUNTS_ONLY = auto()
    ALREADY_SEATED = auto()
    SEAT_RESERVED = auto()


def seat_held(record: Record, account: AccountId | None) -> SeatNumber | None:
    return _seat_among(record.accounts, account)


def seat_reserved(record: Record, account: AccountId | None) -> SeatNumber | None:
    """The seat that is kept for this account, whether or not it has taken it."""
    return _seat_among(record.reserved_for, account)


def refusal_to_seat(
    record: Record, seat: SeatNumber, account: AccountId | None
) -> SeatRefusal | None:
    """Why this account, or a guest, may not have a seat that no account holds."""
    if account is None and record.rated:
        return SeatRefusal.ACCOUNTS_ONLY
    if seat_held(record, account) is not None or seat_reserved(record, account) not in (None, seat):
        return SeatRefusal.ALREADY_SEATED
    if record.reserved_for[seat] not in (None, account):
        return SeatRefusal.SEAT_RESERVED
    return None


def names_an_account(field: str) -> bool:
    """Whether a record's field says who holds a seat, or for whom one is kept."""
    return field.startswith(("account:", "reserved:"))


def has_an_account_twice(fields: Mapping[str, str]) -> bool:
    """Whether these fields of a record give one account two seats."""
    seats = {(who, field[-1]) for field, who in fields.items() if names_an_account(field)}
    return len(seats) > len({who for who, _ in seats})


def _seat_among(accounts: list[AccountId | None], account: AccountId | None) -> SeatNumber | None:
    return SeatNumber(accounts.index(account)) if account and account in accounts else None
