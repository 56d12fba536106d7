"""The documents, held to what a real server sends."""

import json
import re
from pathlib import Path
from typing import get_args

import jsonschema
import pytest

from stoneage.feeding.app import SERVICE as FEEDING
from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.gateway.protocol.tournament_bodies import SettingsInForce
from stoneage.history.ids import partition_of
from stoneage.rules.events import Event
from stoneage.rules.moves import Move
from stoneage.rules.refusals import Refusal
from stoneage.schemas import (
    accounts,
    answers,
    chat,
    key_feed,
    messages,
    moderation,
    my_games,
    notices,
    platforms,
    players,
    results,
    seeks,
    tournaments,
    webhooks,
)
from stoneage.schemas.days_off import DaysOffStatus
from stoneage.schemas.orders import Orders
from stoneage.schemas.review import Review
from stoneage.schemas.view import View
from stoneage.schemas.webhook_events import EVENT_TYPES
from stoneage.store.keys import keys_of
from stoneage.tournaments.refusals import Refusal as TournamentRefusal
from stoneage.views.view import view_of
from tests.support.api import SEED, bearer
from tests.support.games import random_game
from tests.support.notices import PushService, new_address
from tests.support.people import sign_up, use_every_account_route
from tests.support.remote_tournaments import use_every_tournament_route
from tests.support.sockets import open_socket
from tests.support.waiting import until

REFERENCE = (Path(__file__).parents[3] / "docs/api.md").read_text(encoding="utf-8")
MODELS = {
    **vars(seeks),
    **vars(accounts),
    **vars(answers),
    **vars(my_games),
    **vars(platforms),
    **vars(players),
    **vars(webhooks),
    **vars(results),
    **vars(key_feed),
    **vars(messages),
    "Orders": Orders,
    "Review": Review,
    "DaysOffStatus": DaysOffStatus,
    **vars(chat),
    **vars(moderation),
    **vars(notices),
    **vars(tournaments),
    "SettingsInForce": SettingsInForce,
}


@pytest.fixture(scope="module")
def openapi(host):
    return host.api.get("/openapi.json").raise_for_status().json()


@pytest.fixture(scope="module")
def asyncapi(host):
    return host.api.get("/asyncapi.json").raise_for_status().json()


def has_required_fields(schema, data):
    fields = MODELS[schema["$ref"].rpartition("/")[2]].model_fields
    return all(name in data for name, field in fields.items() if field.is_required())


def hold(document, schema, data):
    """To the schema, and to its model, so that a field that neither names is a fault."""
    jsonschema.Draft202012Validator({**schema, "components": document["components"]}).validate(data)
    if "anyOf" in schema:
        (schema,) = [each for each in schema["anyOf"] if has_required_fields(each, data)]
    model = MODELS[schema["$ref"].rpartition("/")[2]]
    model.model_validate_json(json.dumps(data), strict=True, extra="forbid")


def operations(openapi):
    paths = openapi["paths"]
    return {(method.upper(), path): paths[path][method] for path in paths for method in paths[path]}


def test_every_view_of_whole_games_fits_the_model():
    kinds = set()
    for size in (2, 3, 4):
        for step in random_game(size, size).steps:
            decision = step.game.state.decision
            text = json.dumps(view_of(step.game, decision and decision.seat))
            view = View.model_validate_json(text, strict=True, extra="forbid")
            kinds.add(view.decision and view.decision.kind)
    assert kinds == {None, "place", "resolve", "tools", "pick_die", "feed"}


@pytest.mark.slow
def test_a_real_answer_of_every_route_fits_its_schema(host, platform, openapi, new_receiver):
    typed = {
        route: answer["content"]["application/json"]["schema"]
        for route, operation in operations(openapi).items()
        for status, answer in operation["responses"].items()
        if status in ("200", "201") and "application/json" in answer["content"]
    }
    held = set()

    def check(response):
        route = response.request.method, re.sub(r"/(\d+-|sk_|wh_)\w+", "/{id}", response.url.path)
        route = route[0], re.sub(r"(?:(?<=/players/)|(?<=/blocks/))[^/]+", "{name}", route[1])
        route = route[0], re.sub(r"(?<=/sessions/)[0-9a-f]+$", "{id}", route[1])
        if "/tournaments/" in route[1]:
            path = re.sub(r"rounds/\d+/tables/\d+", "rounds/{round}/tables/{table}", route[1])
            route = route[0], path.replace("{name}", "{number}")
        response.read()
        if route in typed and response.status_code in (200, 201):
            hold(openapi, typed[route], response.json())
            held.add(route)

    for client in (platform, platform.players):
        client.event_hooks = {"response": [check]}
    person = sign_up(platform.players)
    person.event_hooks = {"response": [check]}
    person.get(person.post("/v1/seeks", json={"players": 4, "pace": "live"}).headers["location"])
    person.put("/v1/me/days-off", json={"days": 1})
    person.delete("/v1/me/days-off")
    hook = platform.hook(new_receiver(status=500).url)
    clock = {"seconds": 600, "bank_seconds": 60}
    game = platform.create([{}, {"bot": "greedy", "ref": "u"}], public=True, clock=clock, seed=SEED)
    until(lambda: game.id in platform.get("/v1/lobby").text, "the game to be in the lobby")
    game.join(0)
    game.play(stop=lambda view: view["round"] > 1)
    game.post("/chat", 0, {"text": "Hello"})
    platform.players.put(f"{game.path}/orders", json={"feed": True}, headers=bearer(game.tokens[0]))
    until(lambda: game.get("/hint", 0).status_code != 503, "a hint")
    for route in ("/luck", "/orders", "/chat"):
        game.get(route, 0)
    for route in ("/return", "/resign"):
        game.post(route, 0)
    game.ended()
    game.commits()
    game.get("/ratings")
    until(lambda: game.get("/review").status_code == 200, "the review")
    for route in ("", "/ratings", "/games"):
        person.get(f"/v1/players/{person.name}{route}")
    other = platform.create(clock=clock)
    for route in ("pause", "resume", "reissue", "abort"):
        platform.post(f"{other.path}/{route}", json={"seat": 0})
    platform.post(f"{platform.create().path}/forfeit", json={"seat": 0})
    platform.session("u")
    friendly = platform.players.create()
    friendly.post("/abort", 0)
    friendly.post("/rematch", 0)
    friendly.view()
    friendly.post("/fork", body={"at": 2, "seats": [{}, {}]})
    platform.players.create([{"name": "Ada"}, {}]).post("/leave", 0)
    platform.players.post("/v1/names", json={"name": "A guest"})
    person.post(f"{friendly.path}/claim", json={"token": friendly.tokens[0]})
    until(lambda: "game.ended" in str(platform.failures(hook)), "a failure")
    for route in ("resend", "test", "rotate"):
        platform.post(f"/v1/webhooks/{hook['id']}/{route}", json={})
    rude = sign_up(host)
    for method in ("PUT", "DELETE"):
        person.request(method, f"/v1/me/blocks/{rude.name}")
    person.post(f"/v1/players/{rude.name}/reports", json={"about": "name"})
    friendly.post("/reports", 0, {"about": "player", "seat": 1})
    host.command("moderators", "add", person.name)
    person.post("/v1/moderation/acts", json={"action": "mute", "target": rude.id, "reason": "Rude"})
    person.get("/v1/moderation/search", params={"query": game.id})
    with PushService(platform.players) as browser:
        person.delete(f"/v1/push/{browser.subscribe(person).id}")
    person.put("/v1/me/notices", json={"push": []})
    person.put("/v1/me/email", json={"address": new_address()})
    person.delete("/v1/me/email")
    invitations = f"{person.create([{'me': True}, {}]).path}/invitations"
    person.post(invitations, json={"name": sign_up(host).name})
    person.get(invitations)
    use_every_tournament_route(platform)
    for method, path in typed:
        if method == "GET" and "{" not in path:
            platform.get(path)
            person.get(path)
    platform.delete(f"/v1/webhooks/{hook['id']}")
    use_every_account_route(person)
    assert held == set(typed)


def test_what_a_socket_and_the_feed_carry_fits_the_asyncapi_document(host, asyncapi):
    game = host.api.create()
    seat, body = game.turn()
    with open_socket(game, seat, changes=True, chat=True) as socket:
        socket.next("chat")
        game.post("/chat", seat, {"text": "Hello"})
        socket.next("said")
        for message, answer in (({"type": "ping"}, "pong"), ({}, "refused"), (body, "accepted")):
            socket.send(message)
            socket.next(answer)
        socket.view_when(lambda view: view["spots"])
    with open_socket(game, token="wrong") as refused:
        refused.next("error")
    known = asyncapi["components"]["messages"]
    for message in socket.heard + refused.heard:
        name = "Fatal" if message["type"] == "error" else message["type"].capitalize()
        name = "Changes" if "changes" in message else name
        assert name in asyncapi["channels"]["socket"]["messages"]
        hold(asyncapi, known[name]["payload"], message)
    partition = partition_of(game.id)
    feed = asyncapi["channels"]["feed"]["address"].replace("{tag}", f"{{p{partition}}}")
    assert feed == keys_of(partition).feed
    entries = host.redis().xrevrange(feed, count=3)
    assert entries
    for _, fields in entries:
        hold(asyncapi, known["FeedEntry"]["payload"], fields)


def test_every_move_event_and_error_is_typed_and_every_reference_resolves(openapi, asyncapi):
    codes = [code.name.lower() for code in (*ErrorCode, *Refusal, *TournamentRefusal)]
    assert len(set(codes)) == len(codes), "one code has two meanings"
    for document in (openapi, asyncapi):
        schemas = document["components"]["schemas"]
        for model in (*get_args(Move), *get_args(Event)):
            assert "type" in schemas[model.__name__]["required"]
        assert schemas["Problem"]["properties"]["code"]["enum"] == codes
        assert not [name for name in schemas if "__" in name], "two models have one name"
        for schema in schemas.values():
            jsonschema.Draft202012Validator.check_schema(schema)
        for pointer in set(re.findall(r'"\$ref": "#/([^"]+)"', json.dumps(document))):
            node = document
            for step in pointer.split("/"):
                node = node[step]
    assert set(openapi["webhooks"]) == {*EVENT_TYPES, "webhook.test"}
    emitted = asyncapi["operations"]["feeding_commits"]["x-events"]
    assert [each["$ref"].rpartition("/")[2] for each in emitted] == [
        event.__name__ for event in FEEDING.emits
    ]


def test_every_example_of_a_schema_fits_it(openapi):
    schemas = openapi["components"]["schemas"]
    examples = [(name, each) for name in schemas for each in schemas[name].get("examples", ())]
    assert examples
    for name, example in examples:
        schema = {**schemas[name], "components": openapi["components"]}
        jsonschema.Draft202012Validator(schema).validate(example)


def test_the_reference_has_every_route_and_every_code_that_a_route_gives(openapi):
    for (method, path), operation in operations(openapi).items():
        assert f"`{method} {path}`" in REFERENCE
        for code in re.findall(r"^- (`\w+`)", "\n".join(
            answer["description"] for answer in operation["responses"].values()
        ), re.MULTILINE):  # fmt: skip
            assert code in REFERENCE
    for field in View.model_fields:
        assert f"`{field}`" in REFERENCE


def test_the_reference_and_the_document_agree_on_the_routes_that_are_not_stable(openapi):
    listed = re.search(r"^Nor are the routes.*?\n\n", REFERENCE, re.MULTILINE | re.DOTALL)[0]
    starts = tuple(re.findall(r"`(/v1/\S+)`", listed))
    for (_, path), operation in operations(openapi).items():
        assert ("Not stable" in operation["description"]) == path.startswith(starts), path
