"""What the embedded Redis's folder says of its engine, and of data that was lost."""

from pathlib import Path

from stoneage.embedded.folder import RedisFolder
from stoneage.preflight.findings import DATA, Finding
from stoneage.runtime.context import Context


def embedded_folder(context: Context) -> RedisFolder | None:
    """The embedded Redis may also be named by its socket, which lies in that folder."""
    if context.settings.redis_url is None:
        return RedisFolder(context.settings.data.expanduser() / "redis")
    address = context.redis.url.seeds[0]
    socket = Path(address.host)
    if address.port is None and socket.parts[-2:] == ("redis", "redis.sock"):
        return RedisFolder(socket.parent)
    return None


def check_embedded(context: Context) -> list[Finding]:
    """Files that no engine here can load have kept Redis from starting, before this is reached."""
    if (folder := embedded_folder(context)) is None:
        return []
    found = []
    if folder.has_lost_data:
        problem = (
            f"the append-only file in {folder.path} was cut short, and its last writes are lost"
        )
        remedy = (
            "move that folder aside and restore a backup, "
            "or go on without them by `stoneage adopt data`"
        )
        found.append(Finding("warning", DATA, problem, remedy))
    if folder.engine and not folder.has_files():
        problem = f"files in {folder.path} are gone, so Redis's games are lost once it stops"
        remedy = "run `stoneage backup` first, then move that folder aside and restore"
        found.append(Finding("warning", DATA, problem, remedy))
    if engine := folder.engine:
        found.append(Finding("ok", "engine", f"the data folder keeps to {engine}"))
    return found
