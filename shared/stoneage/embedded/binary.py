"""Finding a redis-server to run, or installing one without root."""

import fcntl
import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

PINNED_VERSION = "8.8.0"
OLDEST_MAJOR = 7
INSTALL_SECONDS = 300


class EmbeddedError(Exception):
    """The embedded Redis cannot run. The message is one line for the user."""


def find_redis() -> str:
    for name in ("redis-server", "valkey-server"):
        if (path := shutil.which(name)) and _major_version(path) >= OLDEST_MAJOR:
            return path
    prefix = user_cache_path("stoneage") / f"redis-{PINNED_VERSION}"
    try:
        _install_once(prefix)
    except (EmbeddedError, OSError, subprocess.SubprocessError) as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise EmbeddedError(
            f"found no Redis {OLDEST_MAJOR} or later and could not install one ({cause}): "
            "install redis-server or valkey-server, or pass --redis-url"
        ) from error
    return str(prefix / "bin" / "redis-server")


def _major_version(path: str) -> int:
    try:
        said = subprocess.run([path, "--version"], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.SubprocessError):
        return 0
    found = re.search(r"v=(\d+)\.", said.stdout)
    return int(found[1]) if found else 0


def _install_once(prefix: Path) -> None:
    complete = prefix / ".complete"
    if complete.exists():
        return
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not complete.exists():
            print(f"Installing Redis {PINNED_VERSION} into {prefix}", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            command = [sys.executable, "-P", "-m", "stoneage.embedded.install", str(prefix)]
            done = subprocess.run(command, capture_output=True, text=True, timeout=INSTALL_SECONDS)
            if done.returncode != 0:
                raise EmbeddedError(done.stderr)
            complete.touch()
