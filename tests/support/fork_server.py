"""Imports stoneage once, then forks a real process for each request on its standard input.

A fresh interpreter takes one to two seconds of CPU to reach a command's first line, and the tests
start hundreds. A child is reaped only when its status is asked for, so until then its id is safe
to signal. `forking.py` is the other end.

The arguments name the services. The last release's interpreter runs this file too, so it imports
only what both versions have.
"""

import gc
import importlib
import json
import os
import pkgutil
import runpy
import signal
import sys
from importlib.util import find_spec

from stoneage.cli.main import main


def preload(services):
    cli = importlib.import_module("stoneage.cli")
    modules = [module.name for module in pkgutil.walk_packages(cli.__path__, "stoneage.cli.")]
    apps = [f"stoneage.{name}.app" for name in services if find_spec(f"stoneage.{name}")]
    for module in [*modules, *apps]:
        if not module.endswith("__main__"):
            importlib.import_module(module)


def serve():
    """Returns in each child, with its request. In this process it never does."""
    children = set()
    try:
        for request in map(json.loads, sys.stdin):
            if "status_of" in request:
                ended, status = os.waitpid(request["status_of"], os.WNOHANG)
                children.discard(ended)
                answer = os.waitstatus_to_exitcode(status) if ended else None
            elif answer := os.fork():
                children.add(answer)
            else:
                children.clear()
                return request
            print(json.dumps(answer), flush=True)
    finally:
        # The input closes however the tests end.
        for child in children:
            os.kill(child, signal.SIGKILL)
        for child in children:
            os.waitpid(child, 0)
    sys.exit()


def become(request):
    os.setsid()
    appending = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    streams = [(os.devnull, os.O_RDONLY), (request["out"], appending), (request["err"], appending)]
    for number, (path, flags) in enumerate(streams):
        opened = os.open(path, flags, 0o600)
        os.dup2(opened, number)
        os.close(opened)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = request["command"]
    if sys.argv[0] != "stoneage":
        os.execv(sys.argv[0], sys.argv)
    if prelude := os.environ.get("RUN_FIRST"):
        runpy.run_path(prelude)
    return main()


if __name__ == "__main__":
    preload(sys.argv[1:])
    gc.freeze()
    sys.exit(become(serve()))
