"""Claims."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKeyConstraint,
    Integer,
    PrimaryKeyConstraint,
    Text,
    UniqueConstraint,
)

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "claims",
        Column("game", Text),
        Column("seat", Integer, autoincrement=False),
        Column("account", Text, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        PrimaryKeyConstraint("game", "seat", name="pk_claims"),
        UniqueConstraint("account", "game", name="uq_claims_account_game"),
        ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="fk_claims_account", ondelete="CASCADE"
        ),
    )
