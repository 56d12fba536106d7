"""Games in memory whose names are bound, as the table binds them, and their exports."""

import random

import orjson

from stoneage.history import identities
from stoneage.history.record import Record
from stoneage.history.stored_game import StoredGame, export
from stoneage.rules.causes import Leave, Resign
from stoneage.rules.events import SeatPlan
from tests.support.games import BOT, Table
from tests.support.samples import HOST


def named_game(signer=HOST, names=("Ada", "Ben"), **cys_parts):
    """Ada wins, as the others resign. Ben has an account, and took the seat that Eve had left."""
    rng = random.Random(1)
    fields = {"players": "3", "name:0": names[0], "ref:0": "user-1", "ref:1": "user-2"}

    def bound(seat, **parts):
        given = {f"{part}:{seat}": value for part, value in parts.items()}
        identity, salts = identities.bind(given or fields, seat, lambda n: rng.randbytes(n).hex())
        fields.update(given | salts)
        return identity

    plans = [SeatPlan(open=seat > 0, identity=bound(seat)) for seat in range(3)]
    table = Table(plans, game_id="named")
    table.join(1, "eve", bound(1, name="Eve"))
    table.act(Leave(seat=1, count=1))
    table.join(1, "ben", bound(1, name=names[1], account="account-b"))
    table.join(2, "cy", bound(2, name="Cy", **cys_parts))
    table.move()
    for seat in (1, 2):
        table.act(Resign(seat=seat))
    game = table.game
    fields["signature"] = signer.sign(game.id, game.seq, game.hash).model_dump_json()
    return StoredGame(game.id, Record(fields), table.entries)


def waiting_with_a_bot():
    return Table([SeatPlan(open=True), BOT]).lines


def lines_of(game, refs=False):
    """It ends in the identities, the names and the signature."""
    return [orjson.loads(line) for line in export(game, refs=refs).splitlines()]
