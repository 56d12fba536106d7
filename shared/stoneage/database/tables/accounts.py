"""Who has an account."""

from sqlalchemy import BigInteger, Column, Table, Text

from stoneage.database.tables import METADATA

accounts = Table(
    "accounts",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # The same for names that differ only by case or by letters that look alike.
    Column("name_key", Text, nullable=False, unique=True),
    Column("created_ms", BigInteger, nullable=False),
)
