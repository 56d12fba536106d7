"""`stoneage restore FILE`: a backup into an empty Redis. Players' tokens go on working."""

import argparse
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from stoneage.backup.file_format import Contents, check, read_header
from stoneage.backup.lines import Header
from stoneage.backup.restoring import restore
from stoneage.cli.support.backups import backup_errors
from stoneage.cli.support.connecting import add_storage_options, load_settings, run_connected
from stoneage.cli.support.errors import FAULT_FOUND, CommandError
from stoneage.config.settings import Settings
from stoneage.preflight.embedded_files import embedded_folder
from stoneage.preflight.redis_needs import check_primaries
from stoneage.proof.words import counted, safe
from stoneage.runtime.context import Context


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the services first. If it is interrupted, run it again."
    parser.add_argument("file", metavar="FILE", help="a backup, or - for standard input")
    parser.add_argument(
        "--print-secrets", action="store_true", help="only print its secrets, as variables"
    )
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    with backup_errors(), _opened(args.file) as file:
        header = read_header(file)
        if args.print_secrets:
            for name, value in (("SECRET", header.secret), ("SIGNING_KEY", header.signing_key)):
                if value is not None:
                    print(f"STONEAGE_{name}={shlex.quote(value)}")
            return 0
        _check_secrets(load_settings(args), header)
        # Before connecting, which would create a data folder.
        contents = check(file)
        return run_connected(
            args, lambda context: _restore(context, file, contents), check_primaries
        )


async def _restore(context: Context, file: IO[bytes], contents: Contents) -> int:
    restored = await restore(context, file, contents)
    if folder := embedded_folder(context):
        folder.accept_loss()
    live, archive = counted(restored.live, "game"), context.archive.name
    print(safe(f"Restored {live} to Redis and {restored.archived} to the archive at {archive}."))
    database = context.database_location.name
    if restored.accounts is not None:
        print(safe(f"Restored {counted(restored.accounts, 'account')} to {database}."))
    elif contents.database:
        print(safe(f"Left as it is: {database}, the database that the backup was taken of."))
    if restored.ended_since:
        print(f"Left as the archive has them: {counted(restored.ended_since, 'ended game')}.")
    print(safe(f"Play goes on from {contents.header.at} once the services start."))
    if restored.lacking:
        note = (
            f"stoneage: note: neither the backup nor {archive} has ended games such as "
            f"{restored.lacking}: set STONEAGE_ARCHIVE to the server's archive, or copy that there"
        )
        print(safe(note), file=sys.stderr)
    for game in restored.unreadable:
        print(f"stoneage: the log of {game} cannot be read", file=sys.stderr)
    return FAULT_FOUND if restored.unreadable else 0


def _check_secrets(settings: Settings, header: Header) -> None:
    secret, signing_key = (
        given and given.get_secret_value() for given in (settings.secret, settings.signing_key)
    )
    comes_with_redis = secret is None and header.secret_in_redis
    if header.secret not in (None, secret) and not comes_with_redis:
        raise CommandError(
            "the players' tokens need the backup's STONEAGE_SECRET: "
            "set it as --print-secrets shows, here and for the services"
        )
    if header.signing_key not in (None, signing_key):
        print(
            "stoneage: note: to sign with the same key as before, "
            "give audit the STONEAGE_SIGNING_KEY that --print-secrets shows",
            file=sys.stderr,
        )


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    """A backup is read twice, so what comes through a pipe is kept in a temporary file."""
    with ExitStack() as stack:
        file: IO[bytes]
        try:
            file = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
            if file.isatty():
                raise CommandError("standard input is a terminal: send a backup to it")
            if not file.seekable():
                piped, file = file, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(piped, file)
        except OSError as error:
            raise CommandError(f"cannot read {name}: {error.strerror}") from None
        yield file
