"""Letting only one transaction at a time do some work, across all processes."""

import zlib

from sqlalchemy import Connection, func, select


def hold(connection: Connection, name: str) -> None:
    """Waits for the named lock, and keeps it until this writing transaction ends.

    SQLite needs none, since it has one writer at a time.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def limit_waits(connection: Connection, lock_seconds: float, idle_seconds: float) -> None:
    """Ends this transaction if it waits that long for a lock, or its process stays that silent.

    By itself PostgreSQL would let a process that froze, or lost its machine, keep its locks for
    hours. SQLite's wait is limited for the whole connection.
    """
    if connection.dialect.name == "postgresql":
        limits = {"lock_timeout": lock_seconds, "idle_in_transaction_session_timeout": idle_seconds}
        settings = [func.set_config(name, f"{each}s", True) for name, each in limits.items()]
        connection.execute(select(*settings))
