"""Imports the services once, then forks a real process for each request on its standard input.

A fresh interpreter takes over a second of CPU to reach a service's first line, which a run with
hundreds of restarts cannot spare. Children are reaped only at the end, so no id is ever reused.

The arguments name the services. The last release's interpreter runs this file too, so it imports
only what both versions have.
"""

import gc
import importlib
import json
import os
import pkgutil
import signal
import sys
import traceback

from stoneage.cli.main import main


def become(request):
    log = os.open(request["log"], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    program, *words = request["command"]
    if program != "stoneage":
        os.execv(program, request["command"])
    os.environ.clear()
    os.environ.update(request["env"])
    return main(words)


def serve():
    children = []
    try:
        for line in sys.stdin:
            if (child := os.fork()) == 0:
                status = 1
                try:
                    status = become(json.loads(line))
                except BaseException:
                    traceback.print_exc()
                finally:
                    os._exit(status)
            children.append(child)
            print(child, flush=True)
    finally:
        # The input closes however the parent ends.
        for child in children:
            os.kill(child, signal.SIGKILL)
        for child in children:
            os.waitpid(child, 0)


def preload(services):
    cli = importlib.import_module("stoneage.cli")
    modules = [module.name for module in pkgutil.walk_packages(cli.__path__, "stoneage.cli.")]
    for module in [*modules, *[f"stoneage.{service}.app" for service in services]]:
        if not module.endswith("__main__"):
            importlib.import_module(module)


if __name__ == "__main__":
    preload(sys.argv[1:])
    gc.freeze()
    serve()
