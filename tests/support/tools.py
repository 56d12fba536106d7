"""Programs that tests need, from conda-forge and without root: `python -m tests.support.tools`."""

import argparse
import asyncio
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from stoneage.embedded.binary import PINNED_VERSION
from tests.support.paths import ROOT
from tests.support.prerequisites import missing

FOLDER = ROOT / ".tools"
INSTALL_SECONDS = 600


class Tool(NamedTuple):
    package: str
    program: str


# By the name that each has in .tools/bin. None is called redis-server or python3, so that putting
# the folder on PATH changes neither which Redis the product embeds nor which Python make takes.
TOOLS = {
    "redis-6.2": Tool("redis-server ==6.2.6", "redis-server"),
    "redis-7.0": Tool("redis-server 7.0.*", "redis-server"),
    "redis-8": Tool(f"redis-server =={PINNED_VERSION}", "redis-server"),
    "valkey": Tool("valkey-server ==9.1.0", "valkey-server"),
    "weed": Tool("seaweedfs ==4.18", "weed"),
    "docker-compose": Tool("docker-compose ==5.5.1", "docker-compose"),
    "prometheus": Tool("prometheus ==2.34.0", "prometheus"),
    "caddy": Tool("caddy ==2.11.2", "caddy"),
    "kustomize": Tool("kustomize ==5.8.1", "kustomize"),
    "geckodriver": Tool("geckodriver ==0.37.1", "geckodriver"),
    "python-3.14": Tool("python ==3.14.8 *_cp314", "python3.14"),
}


def tool(name):
    """Its path. A test skips without it, but fails in CI, where it must have been installed."""
    path = FOLDER / "bin" / name
    if not path.exists():
        missing(f"{name} is not installed: run `python -m tests.support.tools {name}`")
    return str(path)


async def install(name):
    import rattler

    package, program = TOOLS[name]
    prefix, link = FOLDER / name, FOLDER / "bin" / name
    marker = prefix / ".installed"
    if link.exists() and marker.exists() and marker.read_text() == package:
        return
    print(f"Installing {package}", flush=True)
    shutil.rmtree(prefix, ignore_errors=True)
    async with asyncio.timeout(INSTALL_SECONDS):
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [package], virtual_packages=machine)
        await rattler.install(records, target_prefix=prefix, show_progress=False)
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(Path("..", name, "bin", program))
    link.resolve(strict=True)
    marker.write_text(package)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.support.tools", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(TOOLS)} (all)")
    names = parser.parse_args().names or list(TOOLS)
    if unknown := [name for name in names if name not in TOOLS]:
        parser.error(f"no tool is called {unknown[0]}")
    failures = 0
    for name in names:
        try:
            asyncio.run(install(name))
        except Exception as error:
            failures += 1
            print(f"Could not install {name}: {error!r}", file=sys.stderr, flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    # Rattler's threads can abort an interpreter that is shutting down, so skip the shutdown.
    os._exit(main())
