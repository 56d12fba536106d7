"""`stoneage rebuild`: builds every read model, history and ratings again from the logs."""

import argparse
import sys
import time

from stoneage.cli.support.connecting import add_storage_options, run_on_existing
from stoneage.cli.support.errors import BAD_USAGE, FAULT_FOUND
from stoneage.preflight.checks import check_for_changing_games
from stoneage.projection.rebuild import Rebuilt, rebuild
from stoneage.ratings.rebuild import rebuild_ratings
from stoneage.runtime.context import Context


def configure(parser: argparse.ArgumentParser) -> None:
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    return run_on_existing(args, _rebuild, check_for_changing_games)


async def _rebuild(context: Context) -> int:
    started = time.perf_counter()
    tally = await rebuild(context, _show_progress)
    seconds = time.perf_counter() - started
    print(
        f"Rebuilt {tally.games} games from {tally.events} events, "
        f"and went through {tally.archived} archived games, in {seconds:.2f} s."
    )
    if context.has_database and (results := await rebuild_ratings(context)):
        print(f"Rebuilt history and ratings from {results} ended games of accounts.")
    for game in tally.unreadable:
        print(f"stoneage: the log of {game} cannot be read", file=sys.stderr)
    for game in tally.too_new:
        print(f"stoneage: {game} was left as it is: it needs a newer stoneage", file=sys.stderr)
    if tally.too_new:
        return BAD_USAGE
    return FAULT_FOUND if tally.unreadable else 0


def _show_progress(tally: Rebuilt) -> None:
    if sys.stderr.isatty():
        print(f"{tally.games + tally.archived} games", end="\r", file=sys.stderr)
