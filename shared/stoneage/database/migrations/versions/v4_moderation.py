"""Moderation."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKeyConstraint, Integer, PrimaryKeyConstraint, Text

revision = "4"
down_revision = "3"


def _to_account(table: str, column: str) -> ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return ForeignKeyConstraint([column], ["accounts.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "blocks",
        Column("account", Text),
        Column("blocked", Text),
        Column("created_ms", BigInteger, nullable=False),
        PrimaryKeyConstraint("account", "blocked", name="pk_blocks"),
        _to_account("blocks", "account"),
        _to_account("blocks", "blocked"),
    )
    op.create_table(
        "reports",
        Column("id", Text),
        Column("created_ms", BigInteger, nullable=False),
        Column("reporter", Text),
        Column("reported", Text),
        Column("game", Text),
        Column("seat", Integer),
        Column("tenure", Integer),
        Column("about", Text, nullable=False),
        Column("comment", Text, nullable=False),
        Column("evidence", Text, nullable=False),
        Column("closed_ms", BigInteger),
        PrimaryKeyConstraint("id", name="pk_reports"),
        _to_account("reports", "reporter"),
        _to_account("reports", "reported"),
    )
    op.create_table(
        "moderation_log",
        Column("id", Text),
        Column("at_ms", BigInteger, nullable=False),
        Column("moderator", Text),
        Column("action", Text, nullable=False),
        Column("account", Text),
        Column("game", Text),
        Column("seat", Integer),
        Column("minutes", Integer),
        Column("reason", Text, nullable=False),
        PrimaryKeyConstraint("id", name="pk_moderation_log"),
    )
    op.create_table(
        "former_names",
        Column("account", Text),
        Column("name", Text, nullable=False),
        Column("name_folded", Text, nullable=False),
        PrimaryKeyConstraint("account", name="pk_former_names"),
        _to_account("former_names", "account"),
    )
    for table, *columns in (
        ("blocks", "blocked"),
        ("reports", "reporter"),
        ("reports", "reported"),
        ("reports", "game"),
        ("reports", "closed_ms", "created_ms"),
        ("moderation_log", "at_ms"),
        ("moderation_log", "account"),
        ("moderation_log", "game"),
        ("former_names", "name_folded"),
    ):
        op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)
