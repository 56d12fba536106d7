"""Accounts."""

from alembic import op
from sqlalchemy import BigInteger, Column, PrimaryKeyConstraint, Text, UniqueConstraint

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        Column("id", Text),
        Column("name", Text, nullable=False),
        Column("name_key", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        PrimaryKeyConstraint("id", name="pk_accounts"),
        UniqueConstraint("name_key", name="uq_accounts_name_key"),
    )
