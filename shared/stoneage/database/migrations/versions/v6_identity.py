"""The database's id."""

import secrets

from alembic import op
from sqlalchemy import Column, PrimaryKeyConstraint, Text

revision = "6"
down_revision = "5"


def upgrade() -> None:
    identity = op.create_table(
        "identity", Column("id", Text), PrimaryKeyConstraint("id", name="pk_identity")
    )
    op.bulk_insert(identity, [{"id": secrets.token_hex(16)}])
