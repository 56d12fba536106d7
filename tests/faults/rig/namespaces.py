"""Small disks that can be filled and networks that can be split. Both need Linux and root.

A process isolates itself first. After that nothing here can touch the mounts or the network of the
machine, and the kernel removes all of it when the last process has ended.
"""

import ctypes
import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

CLONE_NEWNS, CLONE_NEWNET = 0x20000, 0x40000000

_numbers = itertools.count(1)


class UnavailableError(Exception):
    """This machine or this user cannot do it. The message says why."""


def _run(*command, script=None):
    if not shutil.which(command[0]):
        raise UnavailableError(f"`{command[0]}` is not installed")
    done = subprocess.run(list(map(str, command)), input=script, capture_output=True, text=True)
    if done.returncode:
        raise UnavailableError(f"`{command[0]}` failed: {done.stderr.strip()}")


def _unshare(flag):
    if sys.platform != "linux":
        raise UnavailableError("namespaces need Linux")
    if ctypes.CDLL(None, use_errno=True).unshare(flag):
        raise UnavailableError(f"namespaces need root ({os.strerror(ctypes.get_errno())})")


def isolate_mounts():
    """For this thread, and for the threads and processes that it starts from here on."""
    _unshare(CLONE_NEWNS)
    _run("mount", "--make-rprivate", "/")


def isolate_network():
    """The same, after `isolate_mounts`. The new network has loopback, and can route."""
    _run("ip", "-V")
    Path("/run/netns").mkdir(exist_ok=True)
    _run("mount", "-t", "tmpfs", "netns", "/run/netns")
    _unshare(CLONE_NEWNET)
    _run("ip", "link", "set", "lo", "up")
    Path("/proc/sys/net/ipv4/ip_forward").write_text("1")


class Disk:
    """A file system in memory, on a new folder."""

    def __init__(self, folder, megabytes):
        folder.mkdir(parents=True)
        _run("mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "disk", folder)
        self.folder, self.name = folder, folder.name
        self._filler = folder / "filler"

    def fill(self):
        """Takes every free block. Call it again to take what has been freed since."""
        with self._filler.open("ab") as filler:
            while free := shutil.disk_usage(self.folder).free:
                try:
                    os.posix_fallocate(filler.fileno(), self._filler.stat().st_size, free)
                except OSError as error:
                    if error.errno != errno.ENOSPC:
                        raise

    def free(self):
        self._filler.unlink(missing_ok=True)

    def remove(self):
        """Leaves its files in the plain folder."""
        self.free()
        kept = shutil.copytree(self.folder, self.folder.with_suffix(".kept"))
        _run("umount", "--lazy", self.folder)
        kept.replace(self.folder)


class Machine(NamedTuple):
    """A network namespace. A command runs in it after `prefix`, and a copy with `env`."""

    name: str
    address: str

    @property
    def prefix(self):
        return shutil.which("ip"), "netns", "exec", self.name

    @property
    def env(self):
        return {"RIG_NETWORK": self.name}


class Network:
    """Machines, each on a wire to this process, which routes between them and reaches them all."""

    def __init__(self):
        self._addresses, self._rules = [], []

    def new_machine(self):
        number = next(_numbers)
        machine, router = Machine(f"machine{number}", f"10.0.{number}.2"), f"10.0.{number}.1"
        outside = f"""netns add {machine.name}
            link add name wire{number} type veth peer name eth0 netns {machine.name}
            address add {router}/24 dev wire{number}
            link set wire{number} up"""
        inside = f"""address add {machine.address}/24 dev eth0
            link set eth0 up
            link set lo up
            route add default via {router}"""
        _run("ip", "-batch", "-", script=outside)
        _run("ip", "-netns", machine.name, "-batch", "-", script=inside)
        self._addresses.append(machine.address)
        return machine

    def split(self, addresses):
        """Replaces any split by one between these and the rest. Packets vanish without a word."""
        others = [each for each in self._addresses if each not in addresses]
        pairs = [*itertools.product(addresses, others), *itertools.product(others, addresses)]
        rules = [f"from {source} to {target} blackhole" for source, target in pairs]
        changes = [f"rule add {rule}" for rule in rules if rule not in self._rules]
        changes += [f"rule delete {rule}" for rule in self._rules if rule not in rules]
        _run("ip", "-batch", "-", script="".join(f"{change}\n" for change in changes))
        self._rules = rules

    def heal(self):
        self.split([])
