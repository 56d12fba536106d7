"""Accounts."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    PrimaryKeyConstraint,
    Text,
    UniqueConstraint,
    false,
)

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        Column("id", Text),
        Column("name", Text, nullable=False),
        Column("name_key", Text, nullable=False),
        Column("name_folded", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        Column("password_hash", Text),
        Column("recovery_hash", Text),
        Column("identity", Text),
        Column("moderator", Boolean, nullable=False, server_default=false()),
        Column("banned", Boolean, nullable=False, server_default=false()),
        PrimaryKeyConstraint("id", name="pk_accounts"),
        UniqueConstraint("name_key", name="uq_accounts_name_key"),
        UniqueConstraint("name_folded", name="uq_accounts_name_folded"),
        UniqueConstraint("identity", name="uq_accounts_identity"),
    )
