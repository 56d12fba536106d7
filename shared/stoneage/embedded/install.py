"""Installs conda-forge's Redis into the folder given. Run as a process of its own."""

import asyncio
import os
import sys

import rattler

from stoneage.embedded.binary import PINNED_VERSION


async def install(prefix: str) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [f"redis-server =={PINNED_VERSION}"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(install(sys.argv[1]))
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
        status = 1
    # rattler's threads can abort an interpreter that shuts down in the ordinary way.
    os._exit(status)
