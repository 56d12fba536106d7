"""Who has an account."""

from sqlalchemy import BigInteger, Boolean, Column, Table, Text, false
from sqlalchemy.engine.default import DefaultExecutionContext

from stoneage.database.name_keys import folded
from stoneage.database.tables import METADATA


def _folded_name(insert: DefaultExecutionContext) -> str:
    return folded(insert.get_current_parameters()["name"])  # type: ignore[no-untyped-call]


accounts = Table(
    "accounts",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # The same for names that look alike, and for names that differ only by case.
    Column("name_key", Text, nullable=False, unique=True),
    Column("name_folded", Text, nullable=False, unique=True, default=_folded_name),
    Column("created_ms", BigInteger, nullable=False),
    Column("password_hash", Text, info={"secret": True}),
    Column("recovery_hash", Text, info={"secret": True}),
    # Of an account that signs in with OpenID Connect: the issuer, a space, and the subject.
    Column("identity", Text, unique=True),
    Column("moderator", Boolean, nullable=False, server_default=false()),
    Column("banned", Boolean, nullable=False, server_default=false()),
)
