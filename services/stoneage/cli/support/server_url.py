"""For commands that reach a server over HTTP: its address."""

from stoneage.cli.support.errors import CommandError
from stoneage.config.addresses import server_url


def read_server_url(typed: str) -> str:
    try:
        return server_url(typed)
    except ValueError as error:
        raise CommandError(f"--url or STONEAGE_URL: {error}") from None
