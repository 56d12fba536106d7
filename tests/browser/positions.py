"""Real games on the server that stand at a wanted decision."""

import hashlib
import json
import random
from functools import cache

from stoneage.rules.house_rules import HouseRules
from stoneage.views.view import board_of
from tests.support.fast_forward import fast_forward
from tests.support.games import PERSON, Table

NAMES = ["Ada", "Ben", "Cy", "Dee"]
MOST_GAMES_SEARCHED = 200


def _any_task(view, condition):
    decision = view["decision"]
    return decision["kind"] == "resolve" and any(map(condition, decision["spots"].values()))


def _asked(view):
    return view["players"][view["decision"]["seat"]]


def _open_choice(view, kind, options):
    return view["decision"]["kind"] == kind and len(view["decision"][options]) > 2


WANTED = {
    "start": lambda view: True,
    "crowded": lambda view: (
        view["round"] > 6
        and view["decision"]["kind"] == "place"
        and view["decision"]["people"] > 2
        and len(view["spots"]) > 6
    ),
    "gathering": lambda view: (
        view["decision"]["kind"] == "resolve"
        and sum("yield" in task for task in view["decision"]["spots"].values()) > 1
        and any("payments" in task for task in view["decision"]["spots"].values())
        and view["players"][view["decision"]["seat"]]["one_use_tools"] == (4,)
        and "hunt" in view["decision"]["spots"]
    ),
    "purchase": lambda view: _any_task(
        view, lambda task: len(task.get("payments", [])) > 8 and task["payments"][0]["points"]
    ),
    "too_poor_yet": lambda view: _any_task(view, lambda task: task.get("may_afford_later")),
    "tools": lambda view: (
        _open_choice(view, "tools", "options")
        and len({option["yield"] for option in view["decision"]["options"]}) > 2
    ),
    "pick_die": lambda view: _open_choice(view, "pick_die", "options"),
    "feed": lambda view: _open_choice(view, "feed", "payments"),
    "choice": lambda view: view["decision"]["kind"] == "resolve" and view["decision"]["takes"],
    "forced": lambda view: view["decision"]["kind"] == "resolve" and view["decision"]["forced"],
    "two_purchases": lambda view: (
        view["decision"]["kind"] == "resolve"
        and all(task.get("payments") for task in view["decision"]["spots"].values())
        and len(view["decision"]["spots"]) > 1
    ),
    "only_by_cashing": lambda view: (
        view["decision"]["kind"] == "resolve"
        and view["decision"]["takes"]
        and all(task.get("may_afford_later") for task in view["decision"]["spots"].values())
    ),
    "feed_with_all_four": lambda view: (
        view["decision"]["kind"] == "feed"
        and len({good for each in view["decision"]["payments"] for good in each["pay"]}) == 4
    ),
    "hut_brings_hunger": lambda view: (
        view["decision"]["kind"] == "place"
        and view["decision"]["spots"]["hut"].get("projected_shortfall") == 1
        and not _asked(view)["projected_shortfall"]
        and "hunt" not in view["spots"]
    ),
    "full_tribe": lambda view: (
        view["decision"]["kind"] == "place"
        and "min" in view["decision"]["spots"]["hut"]
        and _asked(view)["people"] == 10
    ),
    "face_down": lambda view: any(player["face_down"] for player in view["players"]),
    "last_round": lambda view: view["last_round"] == "possible",
    "end": lambda view: False,
}


@cache
def _way_to(wanted, players, house_rules_json):
    """A seed, and the moves that lead from it to such a position."""
    house_rules = HouseRules.model_validate_json(house_rules_json)
    for number in range(MOST_GAMES_SEARCHED):
        seed = hashlib.sha256(f"position {number}".encode()).hexdigest()
        table = Table([PERSON] * players, seed, house_rules=house_rules)
        table.play(random.Random(number), lambda state: WANTED[wanted](board_of(state)))
        if table.state.over == (wanted == "end"):
            return seed, [line["cause"] for line in table.lines if line["cause"]]
    raise AssertionError(f"no game comes to {wanted}")


def game_at(server, wanted, players=3, names=NAMES, house_rules=None):
    seed, causes = _way_to(wanted, players, json.dumps(house_rules or {}))
    seats = [{"name": name} for name in names[:players]]
    game = server.api.create(seats, seed=seed, house_rules=house_rules or {})
    fast_forward(server, game, causes)
    return game


def address(server, game, seat=None):
    secret = "" if seat is None else f"#token={game.tokens[seat]}"
    return f"{server.url}/games/{game.id}{secret}"


def seated_at(new_screen, server, wanted, players=3, **options):
    """The game, its open decision, and the screen of the player who is asked."""
    game = game_at(server, wanted, players)
    decision = game.settled()["decision"]
    screen = new_screen(address(server, game, decision["seat"]), **options)
    return game, decision, screen


def moves_after(game, decision):
    """What the server recorded, from that decision on."""
    causes = [commit["cause"] for commit in game.commits() if commit["cause"]]
    return [cause["move"] for cause in causes if cause.get("decision", 0) >= decision["id"]]
