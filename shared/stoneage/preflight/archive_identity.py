"""Whether the archive and Redis belong to one deployment."""

import asyncio
from contextlib import suppress
from itertools import islice

import orjson

from stoneage.archive.files import MARK, ArchiveError, DamagedError, NewerArchiveError
from stoneage.history.ids import GameId, is_game_id
from stoneage.preflight.findings import Finding
from stoneage.runtime.context import Context
from stoneage.store.deployment import marks, signing_keys, traces
from stoneage.store.deployment.marks import Marks

GAMES_SAMPLED = 20
_ADOPT = "or run `stoneage adopt archive` to go on with this one"
_SET_ARCHIVE = f"set STONEAGE_ARCHIVE or --data as the server has it, {_ADOPT}"


async def check_archive(context: Context) -> list[Finding]:
    """An archive that cannot be read is only a warning: games are played without it."""
    try:
        finding = await _compare(context)
        # Another copy may have marked both between the two reads.
        return [await _compare(context) if finding.level == "error" else finding]
    except ArchiveError as error:
        return [Finding("warning", "archive", str(error), "check STONEAGE_ARCHIVE")]


async def mark_archive(context: Context) -> None:
    """Gives Redis and the archive one id: the archive's, if it has one. Hold `marks.locked`."""
    if (found := await asyncio.to_thread(context.archive.read_id)) is None:
        known = await marks.read(context.redis)
        found = known.id or known.offered_id or marks.new_id()
        await marks.write(context.redis, offered_id=found)
        await asyncio.to_thread(context.archive.write_id, found)
    await marks.write(
        context.redis, last_archived="", archive=context.archive.name, id=found, offered_id=""
    )


async def some_games(context: Context, count: int = GAMES_SAMPLED) -> list[GameId]:
    return await asyncio.to_thread(lambda: list(islice(context.archive.games(), count)))


async def _compare(context: Context) -> Finding:
    known, name = await marks.read(context.redis), context.archive.name
    found = await asyncio.to_thread(context.archive.read_id)
    if not known.id:
        return await _before_adoption(context, known, found)
    if found == known.id:
        return await _has_latest_game(context, known)
    if found is None:
        problem = f"{name} is not this deployment's archive, as it has no file {MARK}"
    else:
        problem = f"the archive at {name} and this Redis belong to different deployments"
    if known.archive != name:
        problem += f"; Redis knew its own at {known.archive}"
    return _error(
        problem, _SET_ARCHIVE if found is None else f"check STONEAGE_REDIS_URL, {_SET_ARCHIVE}"
    )


async def _has_latest_game(context: Context, known: Marks) -> Finding:
    game, name = known.last_archived, context.archive.name
    if not is_game_id(game) or await holds(context, game):
        return Finding("ok", "archive", f"the archive at {name} is this deployment's")
    if not await some_games(context, 1):
        return _error(f"the archive at {name} has lost its games, such as {game}", _SET_ARCHIVE)
    problem = f"the archive at {name} lacks {game}, the latest game, so it may be an old copy"
    return Finding("warning", "archive", problem, _SET_ARCHIVE)


async def _before_adoption(context: Context, known: Marks, found: str | None) -> Finding:
    """Redis is new, or emptied, or was last used by release 0.1.0. Only the games can tell."""
    name = context.archive.name
    sound = Finding("ok", "archive", f"the archive at {name} is adopted when audit starts")
    if found is not None and found == known.offered_id:
        return sound
    if not await traces.was_used(context.redis, context.partitions):
        return await _beside_empty_redis(context, found) or sound
    departed = await traces.departed_games(context.redis, context.partitions, GAMES_SAMPLED)
    for game in departed:
        if await holds(context, game):
            return sound
    published = {each["key"] for each in await signing_keys.published(context.redis)}
    signers = await _signers(context)
    if signers & published:
        return sound
    if departed:
        problem = (
            f"{name} has none of the games that this Redis has archived, such as {departed[0]}"
        )
        return _error(problem, _SET_ARCHIVE)
    if signers and published:
        return _error(f"the games in {name} were signed by another server", _SET_ARCHIVE)
    return sound


async def _beside_empty_redis(context: Context, found: str | None) -> Finding | None:
    name = context.archive.name
    if found is not None:
        return _error(
            f"this Redis is empty, but the archive at {name} belongs to a deployment",
            "set STONEAGE_REDIS_URL or --data to its Redis, or STONEAGE_ARCHIVE to a new archive. "
            "If its Redis is lost, run `stoneage restore`, or `stoneage adopt archive` to go on "
            "with only the ended games",
        )
    if await some_games(context, 1):
        problem = f"this Redis is empty, but the archive at {name} holds games"
        return Finding(
            "warning", "archive", problem, "check STONEAGE_REDIS_URL and STONEAGE_ARCHIVE"
        )
    return None


async def holds(context: Context, game: GameId) -> bool:
    try:
        return await context.logs.archived(game) is not None
    except (DamagedError, NewerArchiveError):
        return True


async def _signers(context: Context) -> set[str]:
    keys = set()
    for game in await some_games(context):
        with suppress(DamagedError, NewerArchiveError):
            if (stored := await context.logs.archived(game)) and stored.record.signature:
                keys.add(orjson.loads(stored.record.signature)["key"])
    return keys


def _error(problem: str, remedy: str) -> Finding:
    return Finding("error", "archive", problem, remedy)
