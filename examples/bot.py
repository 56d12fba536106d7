"""A bot of one's own, against the greedy one: python examples/bot.py http://127.0.0.1:8000"""

import os
import sys

from stoneage.client import Client, Move, View


def choose(view: View, moves: list[Move]) -> Move:
    hungry = ["hunt"] if view.players[0].shortfall else []
    liked = ["field", *hungry, "toolmaker", "card_1", "building_1", "forest", "clay_pit"]
    placings = [move for move in moves if move.type == "place" and move.spot in liked]
    best = min(placings, key=lambda move: (liked.index(move.spot), -move.people), default=None)
    return best or max(moves, key=lambda move: move.type in ("resolve", "buy", "feed"))


with Client(sys.argv[1], os.environ.get("API_KEY")) as client:
    game = client.create([{"name": "My bot"}, {"bot": "greedy"}])
    view = client.seat(game.id, 0, game.seats[0].token).play(choose)
    print(game.id, view.status, [player.score for player in view.players])
