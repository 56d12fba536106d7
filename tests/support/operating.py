"""Running an operator's commands, and checking how they end."""

import json

from tests.support.processes import Server, stoneage
from tests.support.waiting import until

BOTS = [{"bot": "greedy"}, {"bot": "greedy"}]


def status(env, *flags):
    """What `status --json` says; its exit status must agree."""
    done = stoneage("status", "--json", *flags, env=env)
    found = json.loads(done.stdout)
    assert done.returncode == (0 if found["healthy"] else 1), done.stderr
    return found


def settings_of(server: Server):
    return {"data": server.data, **server.env}


def archived(server: Server, game):
    """Waits until a game is in the archive and no longer in Redis."""
    with server.redis() as redis:
        until(
            lambda: (
                list(server.data.glob(f"archive/*/{game.id}.jsonl.gz"))
                and not redis.keys(f"stoneage:*:log:{game.id}")
            ),
            "the game to be archived",
        )


def one_line_failure(done, status=2):
    assert done.returncode == status, done.stdout + done.stderr
    (line,) = done.stderr.splitlines()
    return line
