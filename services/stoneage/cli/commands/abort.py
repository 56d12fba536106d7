"""`stoneage abort GAME`: the operator ends a game with no result."""

import argparse

from stoneage.cli.support.connecting import add_storage_options, run_on_existing
from stoneage.cli.support.errors import FAULT_FOUND, CommandError
from stoneage.gameplay.publisher import Publisher
from stoneage.gameplay.writer import MAX_CONFLICTS
from stoneage.history.formats import NewerReleaseError
from stoneage.history.game import BrokenLogError, Game
from stoneage.history.ids import GameId, is_game_id, partition_of
from stoneage.preflight.redis_needs import check_primaries
from stoneage.rules.causes import Abort
from stoneage.rules.events import GameAborted, SeedRevealed
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.append import Write
from stoneage.store.events.deletion import delete_game
from stoneage.store.queues.inbox import unsent
from stoneage.table import seating


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="the game's id")
    parser.add_argument(
        "--delete",
        action="store_true",
        help="delete it for good, in place of ending it; only if its log is damaged",
    )
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    if not is_game_id(args.game):
        raise CommandError(f"{args.game!r} is not a game's id")
    if args.delete:
        run_on_existing(args, lambda context: _delete(context, args.game), check_primaries)
        print(f"Deleted {args.game} and its dead letters.")
        return 0
    seq = run_on_existing(args, lambda context: _abort(context, args.game), check_primaries)
    print(f"Aborted {args.game} at commit {seq}.")
    return 0


async def _abort(context: Context, game_id: GameId) -> int:
    """Appends the commit itself, in the table's name, so that it works while no service runs."""
    partition = partition_of(game_id)
    publisher = Publisher(context, "table", (GameAborted, SeedRevealed))
    for _ in range(MAX_CONFLICTS):
        game = await _load(context, game_id)
        if game is None:
            raise CommandError(
                f"the log of {game_id} is damaged, so no commit can end it: "
                f"`stoneage abort --delete {game_id}` deletes the game for good",
                FAULT_FOUND,
            )
        if game.seq == 0 or game.state.status == "finished":
            raise CommandError(f"{game_id} is over already", FAULT_FOUND)
        outcome = seating.act(game, Abort(by="operator"), now_ms())
        if all(await publisher.publish(partition, [Write(unsent(game_id), game, outcome)])):
            return outcome.step.game.seq if outcome.step else game.seq
    raise CommandError(f"{game_id} moves too quickly to be aborted; try again", FAULT_FOUND)


async def _delete(context: Context, game_id: GameId) -> None:
    if await _load(context, game_id) is not None:
        raise CommandError(
            f"{game_id} has no damaged log in Redis, so it is not deleted", FAULT_FOUND
        )
    await delete_game(context.redis, game_id)


async def _load(context: Context, game_id: GameId) -> Game | None:
    """None if its log is damaged. A game that has moved to the archive has seq 0."""
    # Asked before and after, since a game may be restored or archived while its log is read.
    was_live = await context.logs.live_record(game_id) is not None
    try:
        game = (await context.games.load(partition_of(game_id), {game_id: None}))[game_id]
    except NewerReleaseError:
        raise
    except (ValueError, TypeError, LookupError, BrokenLogError):
        return None
    if game.seq:
        return game
    if await context.logs.live_record(game_id) is not None:
        return None if was_live else game
    if await context.logs.archived(game_id) is None:
        raise CommandError(f"there is no game {game_id}")
    return game
