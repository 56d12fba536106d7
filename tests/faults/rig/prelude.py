"""Runs in a forked copy before its command, to put it on another network or another clock.

The last release's interpreter may run this too, so it imports only the standard library.
"""

import ctypes
import mmap
import os
import time
from pathlib import Path

CLONE_NEWNET = 0x40000000


def enter_network(name):
    with Path("/run/netns", name).open() as namespace:
        if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), f"cannot enter the network namespace {name}")


def follow_clock(path):
    """Shifts the time of day by the seconds in a `Clock`'s file.

    As with a real jump, the monotonic clock goes on as before. Log lines keep their true time,
    since `datetime` does not ask the `time` module.
    """
    with Path(path).open("rb") as file:
        offset = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("q")
    true_ns = time.time_ns
    time.time_ns = lambda: true_ns() + offset[0] * 10**9
    time.time = lambda: time.time_ns() / 10**9


if "RIG_NETWORK" in os.environ:
    enter_network(os.environ["RIG_NETWORK"])
if "RIG_CLOCK" in os.environ:
    follow_clock(os.environ["RIG_CLOCK"])
