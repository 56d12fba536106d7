"""Keeping a restored Redis and its archive one deployment: the one that the backup was taken of."""

import asyncio

from stoneage.archive.files import MARK
from stoneage.backup.errors import BackupError
from stoneage.backup.file_format import Contents
from stoneage.history.ids import GameId, is_game_id
from stoneage.preflight.archive_identity import holds, some_games
from stoneage.runtime.context import Context
from stoneage.store.deployment import marks


async def check_archive_of_target(context: Context, contents: Contents, kept: set[GameId]) -> None:
    """`kept` are the backup's games that this archive has already."""
    found, wanted = await asyncio.to_thread(context.archive.read_id), contents.header.deployment
    if found in (None, wanted) or kept:
        return
    has_games = bool(await some_games(context, 1))
    if wanted is None:
        # Release 0.1.0 saves no id.
        foreign = has_games and bool(contents.archived)
    else:
        # A server that was started on this Redis and never used loses nothing.
        foreign = has_games or found != (await marks.read(context.redis)).id
    if foreign:
        raise BackupError(
            f"the archive at {context.archive.name} is another deployment's: set STONEAGE_ARCHIVE "
            f"to this backup's archive or to a new one, or delete its file {MARK} to take it over"
        )


async def mark_restored(context: Context, contents: Contents) -> GameId | None:
    """Call it last: it replaces whatever marks the target had.

    Gives the latest game that the server had archived, if this archive lacks it.
    """
    header, found = contents.header, await asyncio.to_thread(context.archive.read_id)
    deployment = header.deployment or found or marks.new_id()
    if found != deployment:
        await asyncio.to_thread(context.archive.write_id, deployment)
    source = marks.GIVEN if context.settings.secret else marks.OWN
    latest = header.last_archived or ""
    lacking = latest if is_game_id(latest) and not await holds(context, latest) else None
    await marks.write(
        context.redis,
        id=deployment,
        offered_id="",
        archive=context.archive.name,
        last_archived=min(contents.archived, default="" if lacking else latest),
        database=contents.database.id if contents.database else "",
        secret_fingerprint=marks.fingerprint(header.secret) if header.secret else "",
        secret_source=source if header.secret else "",
        signing_key_source=marks.GIVEN if header.signing_key else "",
    )
    return lacking
