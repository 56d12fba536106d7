"""`stoneage adopt PART`: changing a part of the deployment on purpose."""

import argparse

from stoneage.cli.support.connecting import add_storage_options, run_connected, run_on_existing
from stoneage.cli.support.errors import CommandError
from stoneage.preflight.archive_identity import mark_archive
from stoneage.preflight.embedded_files import embedded_folder
from stoneage.preflight.secret_identity import check_secret, mark_secret, signing_key_source
from stoneage.proof.words import safe
from stoneage.runtime.context import Context, now_ms
from stoneage.store.deployment import marks
from stoneage.store.people import sessions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the services, and run it with the settings that they are to have."
    parser.add_argument("part", choices=_PARTS, metavar="PART", help=", ".join(_PARTS))
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    # An archive may have outlived the embedded Redis's whole folder.
    connect = run_connected if args.part == "archive" else run_on_existing
    print(safe(connect(args, _PARTS[args.part])))
    return 0


async def _archive(context: Context) -> str:
    _require_stopped(context)
    await mark_archive(context)
    return f"The archive at {context.archive.name} is this deployment's. Only its games are served."


async def _database(context: Context) -> str:
    _require_stopped(context)
    await sessions.end_everyones(context.redis)
    await marks.write(context.redis, database="")
    return "The next start takes the database that its settings name. Everyone is signed out."


async def _secret(context: Context) -> str:
    known = await marks.read(context.redis)
    if known.secret_fingerprint and (await check_secret(context))[0].level == "ok":
        return "That is the deployment's secret already. Nothing has changed."
    _require_stopped(context)
    if context.settings.secret or known.secret_source == marks.GIVEN:
        await marks.write(context.redis, stored_secret="")
    await mark_secret(context)
    if not known.signing_key_source:
        await marks.write(context.redis, signing_key_source=signing_key_source(context))
    source = "STONEAGE_SECRET" if context.settings.secret else "kept in Redis"
    return f"The secret is {source}. Tokens and webhooks' secrets from any other are void."


async def _signing_key(context: Context) -> str:
    await marks.write(context.redis, signing_key_source=signing_key_source(context))
    source = "STONEAGE_SIGNING_KEY" if context.settings.signing_key else "the secret"
    return f"The signing key derives from {source} once audit starts. Earlier keys stay listed."


async def _data(context: Context) -> str:
    folder = embedded_folder(context)
    if folder is None or not folder.has_lost_data:
        return "No loss of data is noted. Nothing has changed."
    folder.accept_loss()
    return "The server goes on with the data that is left."


def _require_stopped(context: Context) -> None:
    if running := sorted({copy.service for copy in context.membership.present(now_ms())}):
        raise CommandError(f"stop the services first; running: {', '.join(running)}")


_PARTS = {
    "archive": _archive,
    "database": _database,
    "secret": _secret,
    "signing-key": _signing_key,
    "data": _data,
}
