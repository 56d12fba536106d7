"""SQLAlchemy's engine for each kind of database, set up to behave alike."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url

from stoneage.database.location import Location

CONNECTIONS = 6
CONNECT_SECONDS = 3
# How long a statement waits for another transaction's lock.
LOCK_SECONDS = 10
# After this long with no sign of life, PostgreSQL's machine is taken to be gone.
SILENCE_SECONDS = 10

# `secure_delete` overwrites what is erased, which would otherwise stay in the file.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


def engine_for(location: Location) -> Engine:
    return _sqlite(location.file) if location.file else _postgresql(make_url(location.url))


def _postgresql(url: URL) -> Engine:
    defaults = {
        "application_name": "stoneage",
        "connect_timeout": str(CONNECT_SECONDS),
        "keepalives_idle": str(SILENCE_SECONDS),
        "keepalives_interval": "2",
        "keepalives_count": "3",
        "tcp_user_timeout": str(SILENCE_SECONDS * 1000),
    }
    return create_engine(
        url.set(drivername="postgresql+psycopg", query={**defaults, **url.query}),
        pool_size=CONNECTIONS,
        pool_pre_ping=True,
        hide_parameters=True,
        # PgBouncer gives each transaction another connection, which lacks what was prepared.
        connect_args={"prepare_threshold": None},
    )


def _sqlite(file: Path) -> Engine:
    def connect() -> sqlite3.Connection:
        # `mode=rw`: a file that has gone is an error, and never an empty database.
        connection = sqlite3.connect(
            f"{file.absolute().as_uri()}?mode=rw",
            uri=True,
            timeout=LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        creator=connect,
        pool_size=CONNECTIONS,
        hide_parameters=True,
    )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and then finds another writer would fail without waiting.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
