"""Every service in a process of its own."""

import importlib
import json

import pytest
import redis

from stoneage.catalog import RULE_SERVICES, SERVICES
from stoneage.history import writing
from stoneage.rules.causes import Answer
from stoneage.rules.engine import PHASES
from stoneage.rules.events import SeatPlan
from stoneage.store.keys import keys_of
from tests.support.api import SEED, problem
from tests.support.processes import Fleet
from tests.support.redis_server import real_redis
from tests.support.sockets import open_socket
from tests.support.waiting import until


@pytest.fixture(scope="module")
def apart(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fleet")
    with real_redis(folder / "redis") as url:
        fleet = Fleet(folder, url)
        try:
            yield fleet.start(*SERVICES)
        finally:
            fleet.stop()


def story(commits):
    return [(commit["service"], commit["cause"], commit["events"]) for commit in commits]


def on_the_rules_alone(bots, commits):
    steps = [
        writing.create("alone", [SeatPlan(bot=bot) for bot in bots], SEED, 0, seed_chosen=True)
    ]
    answers = (Answer.model_validate(each["cause"]) for each in commits if each["cause"])
    while not (game := steps[-1].game).state.over:
        steps.append(
            writing.follow(game, 0, PHASES) or writing.answer(game, next(answers), 0, PHASES)
        )
    return [json.loads(step.entry.commit) for step in steps]


@pytest.mark.parametrize(
    "players", [2, pytest.param(3, marks=pytest.mark.long), pytest.param(4, marks=pytest.mark.slow)]
)
def test_one_process_many_and_the_rules_alone_give_the_same_events(apart, server, players):
    bots = ["greedy", "random", "greedy", "greedy"][:players]
    games = [each.api.create([{"bot": bot} for bot in bots], seed=SEED) for each in (apart, server)]
    assert [game.ended()["status"] for game in games] == ["finished"] * 2
    split, together = (game.commits() for game in games)
    assert story(split) == story(together) == story(on_the_rules_alone(bots, split))


def test_each_service_consumes_and_emits_what_it_declares_and_logs_game_and_seq(apart):
    game = apart.api.create([{"bot": "random"}, {"bot": "greedy"}, {"bot": "greedy"}], seed=SEED)
    game.ended()
    commits = game.commits()
    for name in RULE_SERVICES:
        declared = importlib.import_module(f"stoneage.{name}.app").SERVICE
        mine = [commit for commit in commits if commit["service"] == name]
        for commit in mine:
            assert kinds(commit) <= {event.__name__ for event in declared.emits}
            if commit["cause"] is None:
                handing = kinds(commits[commit["seq"] - 2])
                assert handing & {event.__name__ for event in declared.consumes}
        until(lambda name=name, mine=mine: logged(apart, name, game) == [c["seq"] for c in mine])
    assert {each["service"] for each in commits if "PointsScored" in kinds(each)} == {"scoring"}


def kinds(commit):
    return {event["type"] for event in commit["events"]}


def logged(fleet, name, game):
    lines = [json.loads(line) for line in fleet.services[name].output.split("\n")[:-1]]
    return [line["seq"] for line in lines if line.get("game") == game.id and "events" in line]


@pytest.mark.slow
def test_without_feeding_games_wait_at_feeding_and_all_else_goes_on(apart):
    apart.services["feeding"].stop()
    waiting = apart.api.create([{"bot": "greedy"}] * 2)
    stuck = waiting.view_when(lambda view: view["phase"] == "feeding")
    assert (stuck["round"], stuck["decision"]) == (1, None)
    assert problem(apart.api.get("/readyz")) == (503, "unavailable")

    other = apart.api.create()
    assert other.move(*other.turn()).status_code == 200
    assert waiting.view() == stuck

    apart.start("feeding")
    assert waiting.ended()["status"] == "finished"
    assert apart.api.get("/readyz").status_code == 200


@pytest.mark.slow
def test_a_move_for_a_stopped_service_is_queued_and_acts_once(apart):
    game = apart.api.create()
    seat, body = game.turn()
    apart.services["placement"].stop()
    assert [game.post("/moves", seat, body).status_code for _ in range(2)] == [202, 202]
    apart.start("placement")
    assert game.move(seat, body).json()["seq"] == 3
    assert len(game.commits()) == 3


def test_a_socket_sees_the_end_of_a_game_that_is_archived_before_it_is_projected(apart):
    game = apart.api.create()
    with open_socket(game) as socket:
        socket.view_when(lambda view: view["decision"])
        apart.services["projection"].stop()
        game.post("/resign", 0)
        # The table sweeps only while a projection runs, so remind the audit service by hand.
        with redis.Redis.from_url(apart.redis_url) as store:
            until(lambda: store.hget(keys_of(0).game(game.id), "signature"))
            store.xadd(keys_of(0).inbox("audit"), {"game": game.id})
        assert socket.view_when(lambda view: view["result"])["result"]["winners"] == [1]
    apart.start("projection")


def test_views_come_from_the_projection_and_moves_do_not_need_it(apart):
    game = apart.api.create()
    seat, body = game.turn()
    with open_socket(game, seat) as socket:
        socket.next("update")
        apart.services["projection"].stop()
        socket.send(body)
        # No update follows, so the answer has none to wait for.
        assert socket.next("accepted", "refused", "update")["seq"] == 3
    assert game.move(seat, body).json()["seq"] == 3
    assert game.view()["seq"] == 2
    apart.start("projection")
    assert game.settled()["seq"] == 3


@pytest.mark.slow
def test_a_socket_is_never_sent_an_older_view_than_it_has(apart):
    game = apart.api.create()
    seat, body = game.turn()
    key = keys_of(0).view(game.id)
    with open_socket(game, seat) as socket, redis.Redis.from_url(apart.redis_url) as store:
        socket.view_when(lambda view: view["seq"] == 2)
        older = store.hgetall(key)
        game.move(seat, body)
        socket.view_when(lambda view: view["seq"] == 3)
        apart.services["projection"].stop()
        store.hset(key, mapping=older)  # As a crash of Redis may leave it.
        store.spublish(keys_of(0).updates(game.id), "")
        assert game.view()["seq"] == 2
        apart.start("projection")
        store.xadd(keys_of(0).inbox("projection"), {"game": game.id})
        game.move(*game.turn())
        assert socket.next("update")["view"]["seq"] == 4
