"""Finding a redis-server to run, or installing one without root."""

import fcntl
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from stoneage.embedded.engine import Engine
from stoneage.embedded.errors import EmbeddedError

PINNED = Engine("Redis", (8, 8))
PINNED_VERSION = f"{PINNED.version[0]}.{PINNED.version[1]}.0"
OLDEST_MAJOR = 7
INSTALL_SECONDS = 300


def find_redis(writers: Sequence[Engine] = ()) -> str:
    """A server that can read what these have written, and if possible the first of them itself."""
    prefix = user_cache_path("stoneage") / f"redis-{PINNED_VERSION}"
    pinned = str(prefix / "bin" / "redis-server")
    on_path = filter(None, map(shutil.which, ("redis-server", "valkey-server")))
    engines = {path: engine for path in on_path if (engine := engine_at(path))}
    able = [
        path
        for path, engine in (engines | {pinned: PINNED}).items()
        if engine.version[0] >= OLDEST_MAJOR and all(map(engine.can_read, writers))
    ]
    if not able:
        needed = max(writers, key=lambda writer: writer.version)
        raise EmbeddedError(
            f"the data folder was written by {needed}, and no server on PATH can read that: "
            f"put {needed} or a later one on PATH, or give another --data or STONEAGE_DATA"
        )
    # A newer engine would write files that the present one cannot read.
    same = [path for path in able if [engines.get(path, PINNED)] == list(writers[:1])]
    if (chosen := (same or able)[0]) != pinned:
        return chosen
    try:
        _install_once(prefix)
    except (EmbeddedError, OSError, subprocess.SubprocessError) as error:
        if others := [path for path in able if path != pinned]:
            return others[0]
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        wanted = f"{writers[0]} or later, which the data folder needs," if writers else None
        raise EmbeddedError(
            f"found no {wanted or f'Redis {OLDEST_MAJOR} or later'} and could not install one "
            f"({cause}): install redis-server or valkey-server, or pass --redis-url"
        ) from error
    return pinned


def engine_at(path: str) -> Engine | None:
    try:
        said = subprocess.run([path, "--version"], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.SubprocessError):
        return None
    return Engine.named_in(said.stdout)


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
