"""How many may sit at a table, and how their seats are numbered."""

from collections.abc import Iterable
from functools import cache
from typing import NewType, TypeVar, cast

T = TypeVar("T")

MIN_PLAYERS = 2
MAX_PLAYERS = 4

# A seat's place at the table, counted from 0 in the order of play.
SeatNumber = NewType("SeatNumber", int)


@cache
def seat_numbers(players: int) -> tuple[SeatNumber, ...]:
    return cast("tuple[SeatNumber, ...]", tuple(range(players)))


def numbered(per_seat: Iterable[T]) -> Iterable[tuple[SeatNumber, T]]:
    """`enumerate` for items that are in seat order."""
    return cast("Iterable[tuple[SeatNumber, T]]", enumerate(per_seat))


@cache
def in_order_from(first: SeatNumber, players: int) -> tuple[SeatNumber, ...]:
    numbers = seat_numbers(players)
    return numbers[first:] + numbers[:first]
