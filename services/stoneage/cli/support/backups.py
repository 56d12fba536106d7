"""For `backup` and `restore`: how their errors end the command."""

from collections.abc import Iterator
from contextlib import contextmanager

from stoneage.backup.errors import BackupError, InterruptedByRedisError
from stoneage.cli.support.errors import FAULT_FOUND, CommandError


@contextmanager
def backup_errors() -> Iterator[None]:
    try:
        yield
    except InterruptedByRedisError as error:
        raise CommandError(str(error), FAULT_FOUND) from None
    except BackupError as error:
        raise CommandError(str(error)) from None
