"""Until the end, nothing shows the seed, a token, or another's face-down card."""

import json
import re

from stoneage.rules.chance import SeededChance
from stoneage.store.keys import keys_of
from tests.support.sockets import open_socket


def seed_with_the_extra_card_on_show():
    seeds = (f"{number:02x}" * 16 + "5eed" * 8 for number in range(256))
    return next(seed for seed in seeds if SeededChance(seed, ["", ""]).card(36) == "C32")


def test_no_route_socket_feed_entry_or_log_line_shows_a_secret(start_server):
    server = start_server(env={"log_moves": "true", "log_level": "debug"})
    seed = seed_with_the_extra_card_on_show()
    chance = SeededChance(seed, ["", ""])
    deck = [chance.card(left) for left in range(32, 0, -1)]
    game = server.api.create(seed=seed)
    owner = game.settled()["decision"]["seat"]
    rival = 1 - owner

    with open_socket(game, owner) as mine, open_socket(game, rival) as theirs:
        script = iter(
            [
                {"type": "place", "spot": "card_1", "people": 1},
                {"type": "place", "spot": "hunt", "people": 5},
                {"type": "place", "spot": "forest", "people": 4},
                {"type": "resolve", "spot": "forest"},
                {"type": "buy", "spot": "card_1", "pay": {"wood": 1}},
            ]
        )
        game.play(lambda *_: next(script), stop=lambda view: view["players"][owner]["face_down"])
        seen = [each.view_when(lambda view: view["seq"] >= game.seq) for each in (mine, theirs)]
    assert [view["players"][owner]["face_down"] for view in seen] == [[deck[0]], [None]]
    assert game.view(owner, at=game.seq)["players"][owner]["face_down"] == [deck[0]]
    assert deck[0] in seen[1]["unseen"]
    assert seen[1]["unseen"] == sorted(seen[1]["unseen"])

    with server.redis() as redis:
        feed = redis.xrange(keys_of(0).feed)
    shown = [server.output, json.dumps([theirs.heard, feed]), server.api.get("/metrics").text]
    for viewer in (rival, None):
        shown += [game.get(route, viewer).text for route in ("", "/moves", "/events", "/export")]
        shown.append(game.get("", viewer, at=game.seq).text)
    text = re.sub(r'"unseen": ?\[[^]]*\]', "", "\n".join(shown))
    assert "CardDrawn" in text
    assert [secret for secret in (seed, *deck, *game.tokens) if secret in text] == []

    game.post("/resign", rival)
    assert game.ended()["players"][owner]["face_down"] == [deck[0]]
    assert game.events()[-1]["seed"] == seed
