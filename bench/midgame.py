"""Putting recorded games into a server at some point of their lives, as a restore does.

Playing thousands of games that far through the server would take longer than measuring them.
"""

import asyncio
import json
import secrets
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from bench.host import Host
from bench.recordings import SEATS, commits
from stoneage.config.settings import Settings
from stoneage.gateway.access import tokens
from stoneage.history.ids import GAME_ID_BYTES, game_id, partition_of
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame
from stoneage.rules.causes import Answer
from stoneage.rules.holder import holder
from stoneage.rules.moves import parse_move
from stoneage.runtime.context import Context, now_ms
from stoneage.store.backup.games import load_game
from stoneage.store.keys import keys_of

GAMES_A_TASK = 25

Json = dict[str, Any]


def load(host: Host, games: Sequence[tuple[bytes, int]]) -> list[Json]:
    """Takes each game's script and how many of its moves to play. Gives what a driver needs."""
    # A new game shows which fields the server gives a record.
    example = host.server.api.create([{"name": name} for name in "ABCD"])
    fields = host.redis.hgetall(keys_of(partition_of(example.id)).game(example.id))
    example.post("/abort", 0).raise_for_status()
    work = partial(_load_some, host.server.redis_url, host.server.data, host.partitions, fields)
    tasks = [games[start : start + GAMES_A_TASK] for start in range(0, len(games), GAMES_A_TASK)]
    with ProcessPoolExecutor() as pool:
        return [game for some in pool.map(work, tasks) for game in some]


def _load_some(
    url: str,
    data: Path,
    partitions: int,
    fields: Mapping[str, str],
    games: Sequence[tuple[bytes, int]],
) -> list[Json]:
    async def load_each() -> list[Json]:
        context, loaded = Context(Settings(data=data), url), []
        secret = await context.secret()
        for script, played in games:
            recording = json.loads(script)
            game = _played(recording, played, secrets.randbelow(partitions), fields)
            await load_game(context.redis, game)
            claims = [tokens.TokenClaims("seat", seat) for seat in range(SEATS)]
            seats = [{"seat": c.seat, "token": tokens.issue(secret, game.id, c)} for c in claims]
            found = {"id": game.id, "seats": seats, "seq": game.record.seq, "played": played}
            loaded.append(found | {"recording": recording})
        await context.redis.close()
        return loaded

    return asyncio.run(load_each())


def _played(recording: Json, moves: int, partition: int, fields: Mapping[str, str]) -> StoredGame:
    name, answers = game_id(partition, secrets.token_bytes(GAME_ID_BYTES)), []
    for line in recording["lines"].splitlines()[:moves]:
        sent = json.loads(line[1:])
        move = parse_move(sent["move"])
        answers.append(Answer(by="player", seat=int(line[0]), decision=sent["decision"], move=move))
    steps = list(commits(name, recording["seed"], answers, now_ms()))
    game, entries = steps[-1].game, [step.entry for step in steps]
    head = {
        "seq": str(game.seq),
        "hash": game.hash,
        "holder": holder(game.state) or "",
        "decision": str(game.state.decision.id) if game.state.decision else "",
    }
    return StoredGame(name, Record({**fields, **head}), entries)
