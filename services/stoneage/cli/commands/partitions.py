"""`stoneage partitions [COUNT]`: how many partitions new games are spread over."""

import argparse

from stoneage.cli.support.connecting import add_storage_options, run_connected
from stoneage.cli.support.errors import CommandError
from stoneage.history.ids import MAX_PARTITIONS
from stoneage.runtime.context import Context
from stoneage.store.deployment.registry import grow_partitions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("count", metavar="COUNT", type=int, nargs="?", help="the new number")
    add_storage_options(parser)


def run(args: argparse.Namespace) -> int:
    async def grow(context: Context) -> int:
        present = context.membership.partitions
        if args.count is None:
            return present
        if not present <= args.count <= MAX_PARTITIONS:
            raise CommandError(f"the count only grows: give one from {present} to {MAX_PARTITIONS}")
        return await grow_partitions(context.redis, args.count)

    print(run_connected(args, grow))
    return 0
