"""Made-up results, for tests that need more games than they can play."""

import secrets

from stoneage.database import accounts
from stoneage.history.ids import game_id
from stoneage.history.results import Points, Result, SeatResult, pool_for


def add_accounts(connection, names):
    """Each one's id is its name."""
    for name in names:
        accounts.add(connection, accounts.Account(name, name, 0))


def made_up(players, ended_ms, game=None, left=(), public=False):
    """A rated game. `players` are accounts' ids, the winner first."""
    seats = [
        SeatResult(
            account,
            None,
            "resigned" if account in left else "lost" if rank > 1 else "won",
            rank,
            Points(100 - 10 * rank, 16, 12, 8, 10, 6, 3),
        )
        for rank, account in enumerate(players, 1)
    ]
    game = game or game_id(0, secrets.token_bytes(15))
    return Result(game, ended_ms, "finished", "cards", public, pool_for(len(seats)), tuple(seats))
