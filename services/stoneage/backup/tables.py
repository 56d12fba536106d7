"""The database's part of a backup and of a restore. These functions block."""

from typing import IO

from stoneage.backup.errors import BackupError
from stoneage.backup.file_format import BackupWriter, read_lines
from stoneage.backup.lines import SavedDatabase, SavedRows
from stoneage.database import copying, schema
from stoneage.database.overview import identity_of, overview_of
from stoneage.files.wording import quoted
from stoneage.preflight.checks import Parts
from stoneage.runtime.context import Context


def save_tables(context: Context, backup: BackupWriter) -> int | None:
    """As they stand at one moment. Gives the number of accounts, or None if there is nothing."""
    with context.database.transaction(writes=False) as connection:
        copying.freeze(connection)
        if not (identity := identity_of(connection)).in_use:
            return None
        backup.add(SavedDatabase(id=identity.id, revision=schema.revisions()[0]))
        for rows in copying.dump(connection):
            backup.add(SavedRows.model_validate(rows._asdict()))
        return overview_of(connection).accounts


def has_survived(context: Context, saved: SavedDatabase) -> bool:
    """Whether the target is the very database that was saved. Refuses any other that is in use."""
    if not Parts.named_in(context.settings).database:
        raise BackupError("the backup has a database: give STONEAGE_DATABASE_URL, or --data")
    context.database_location.create()
    with context.database.transaction(writes=False) as connection:
        found = identity_of(connection)
    if found.in_use and found.id != saved.id:
        name = context.database_location.name
        raise BackupError(f"the database at {name} holds another server's data: give an empty one")
    return found.in_use


def load_tables(context: Context, file: IO[bytes], saved: SavedDatabase) -> int:
    """All in one transaction. Gives the number of accounts."""
    lines = (line for line in read_lines(file) if isinstance(line, SavedRows))
    rows = (copying.Rows(line.table, line.columns, line.values) for line in lines)
    try:
        with context.database.transaction(writes=True) as connection:
            copying.replace_all(connection, saved.revision, rows)
            return overview_of(connection).accounts
    except copying.RowsDoNotFitError as error:
        raise BackupError(f"the backup's table {quoted(str(error))} is damaged") from None
