"""Who has blocked whom, what players have reported, and what moderators have done."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from stoneage.database.tables import METADATA

# Marks a column that names the account which a row is aimed at. The row goes when that account is
# erased, but is no part of its download: nobody learns who has blocked or reported them.
_AIMED_AT = {"secret": True}


def _account() -> ForeignKey:
    return ForeignKey("accounts.id", ondelete="CASCADE")


blocks = Table(
    "blocks",
    METADATA,
    Column("account", Text, _account(), primary_key=True),
    Column("blocked", Text, _account(), primary_key=True, index=True, info=_AIMED_AT),
    Column("created_ms", BigInteger, nullable=False),
)

reports = Table(
    "reports",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("created_ms", BigInteger, nullable=False),
    # Each is null for a guest.
    Column("reporter", Text, _account(), index=True),
    Column("reported", Text, _account(), index=True, info=_AIMED_AT),
    # All three are null for a report from a profile. `tenure` tells a seat's players apart.
    Column("game", Text, index=True),
    Column("seat", Integer),
    Column("tenure", Integer),
    Column("about", Text, nullable=False),
    Column("comment", Text, nullable=False),
    # JSON: the name and the messages, as the server had them at the time.
    Column("evidence", Text, nullable=False, info={"secret": True}),
    Column("closed_ms", BigInteger),
    Index(None, "closed_ms", "created_ms"),
)

# Accounts are only ids here, with no foreign key, so that the log outlasts their erasure.
moderation_log = Table(
    "moderation_log",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("at_ms", BigInteger, nullable=False, index=True),
    # Null for the operator, who acts by command.
    Column("moderator", Text),
    Column("action", Text, nullable=False),
    Column("account", Text, index=True),
    Column("game", Text, index=True),
    Column("seat", Integer),
    Column("minutes", Integer),
    Column("reason", Text, nullable=False),
)

# The name that a moderator took from an account, so that it can be given back.
former_names = Table(
    "former_names",
    METADATA,
    Column("account", Text, _account(), primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_folded", Text, nullable=False, index=True),
)
