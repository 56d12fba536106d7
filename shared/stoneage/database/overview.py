"""What checks, backups and `status` need to know of a database as a whole."""

from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from stoneage.database.tables import all_tables
from stoneage.database.tables.accounts import accounts
from stoneage.database.tables.identity import identity


class Identity(NamedTuple):
    id: str
    # One that is not can be swapped for another, and nothing is lost.
    in_use: bool


class Overview(NamedTuple):
    kind: str
    version: str
    accounts: int


def identity_of(connection: Connection) -> Identity:
    tables = [table for table in all_tables().sorted_tables if table is not identity]
    in_use = any(connection.scalar(select(exists().select_from(table))) for table in tables)
    return Identity(connection.execute(select(identity.c.id)).scalar_one(), in_use)


def overview_of(connection: Connection) -> Overview:
    dialect = connection.dialect
    return Overview(
        kind={"sqlite": "SQLite", "postgresql": "PostgreSQL"}[dialect.name],
        version=".".join(map(str, dialect.server_version_info or ())),
        accounts=connection.execute(select(func.count()).select_from(accounts)).scalar_one(),
    )
