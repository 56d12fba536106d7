"""`stoneage abort GAME`: the operator ends a game with no result."""

import argparse

from stoneage.cli.support.connecting import add_storage_options, run_on_existing
from stoneage.cli.support.errors import FAULT_FOUND, CommandError
from stoneage.gameplay.publisher import Publisher
from stoneage.gameplay.writer import MAX_CONFLICTS
from stoneage.history.ids import GameId, is_game_id, partition_of
from stoneage.preflight.redis_needs import check_primaries
from stoneage.rules.causes import Abort
from stoneage.rules.events import GameAborted, SeedRevealed
from stoneage.runtime.context import Context, now_ms
from stoneage.store.events.append import Write
from stoneage.store.queues.inbox import unsent
from stoneage.table import seating


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="the game's id")
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    if not is_game_id(args.game):
        raise CommandError(f"{args.game!r} is not a game's id")
    seq = run_on_existing(args, lambda context: _abort(context, args.game), check_primaries)
    print(f"Aborted {args.game} at commit {seq}.")
    return 0


async def _abort(context: Context, game_id: GameId) -> int:
    """Appends the commit itself, in the table's name, so that it works while no service runs."""
    partition = partition_of(game_id)
    publisher = Publisher(context, "table", (GameAborted, SeedRevealed))
    for _ in range(MAX_CONFLICTS):
        game = (await context.games.load(partition, {game_id: None}))[game_id]
        if game.seq == 0 and await context.logs.archived(game_id) is None:
            raise CommandError(f"there is no game {game_id}")
        if game.seq == 0 or game.state.status == "finished":
            raise CommandError(f"{game_id} is over already", FAULT_FOUND)
        outcome = seating.act(game, Abort(by="operator"), now_ms())
        if all(await publisher.publish(partition, [Write(unsent(game_id), game, outcome)])):
            return outcome.step.game.seq if outcome.step else game.seq
    raise CommandError(f"{game_id} moves too quickly to be aborted; try again", FAULT_FOUND)
