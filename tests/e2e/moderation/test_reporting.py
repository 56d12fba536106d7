"""What a player can do about another: block and report."""

import pytest

from stoneage.gateway.routes.reports import QUOTES, REPORTS_A_DAY
from tests.support.account_games import game_between
from tests.support.api import problem
from tests.support.chat import heard, say
from tests.support.sockets import open_socket


def blocked_by(person):
    return [each["name"] for each in person.get("/v1/me/blocks").json()["blocks"]]


def test_a_block_hides_messages_from_the_blocker_alone_until_it_is_undone(ada, troll):
    game, block = game_between(ada, troll), f"/v1/me/blocks/{troll.name.lower()}"
    say(game, 1, "Boo")
    for _ in range(2):
        ada.put(block).raise_for_status()
    assert (blocked_by(ada), blocked_by(troll)) == ([troll.name], [])
    with open_socket(game, 0, chat=True) as socket:
        assert socket.next("chat")["messages"] == []
        say(game, 1, "Boo!")
        own = say(game, 0, "Peace")
        assert socket.next("said", "chat")["messages"] == [own]
    assert (heard(game, 0), len(heard(game, 1))) == ([(0, "Peace")], 3)
    troll.delete(f"/v1/me/blocks/{ada.name}").raise_for_status()
    assert blocked_by(ada) == [troll.name]
    ada.delete(block).raise_for_status()
    assert (blocked_by(ada), len(heard(game, 0))) == ([], 3)


def test_blocks_and_reports_need_a_caller_and_somebody_else(server, ada):
    game, report = server.api.create([{"name": "Cy"}, {"bot": "random"}, {}]), {"about": "name"}
    for method, path in (
        ("GET", "/v1/me/blocks"),
        ("PUT", f"/v1/me/blocks/{ada.name}"),
        ("DELETE", f"/v1/me/blocks/{ada.name}"),
        ("POST", f"/v1/players/{ada.name}/reports"),
    ):
        assert problem(server.api.request(method, path, json=report)) == (401, "bad_session")
    assert problem(ada.put(f"/v1/me/blocks/{ada.name}")) == (409, "not_another")
    assert problem(ada.put("/v1/me/blocks/no%00body")) == (404, "no_such_player")
    for token, seat, refusal in (
        (None, 0, (401, "bad_token")),
        (2, 0, (401, "bad_token")),
        (0, 0, (409, "not_another")),
        *((0, nobody, (404, "no_such_player")) for nobody in (1, 2, 3)),
    ):
        assert problem(game.post("/reports", token, {**report, "seat": seat})) == refusal
    for body in ({"comment": "a" * 501}, {"comment": "\0"}, {"evidence": "made up"}):
        assert problem(game.post("/reports", ada.token, {**report, "seat": 0, **body}))[0] == 422


@pytest.mark.slow
def test_a_report_is_kept_once_with_the_servers_copy_of_the_evidence(server, moderator):
    game = server.api.create()
    say(game, 0, "Hello")
    rude = [say(game, 1, f"Rude {number}") for number in range(QUOTES)][3]
    body = {"about": "message", "message": rude["id"], "comment": "<i>Look</i>"}
    assert game.post("/reports", 0, body).json() == game.post("/reports", 0, body).json()
    (report,) = moderator.find(f"{server.url}/games/{game.id}#invite=x")["reports"]
    assert report in moderator.get("reports")["reports"]
    assert (report["reporter"], report["comment"]) == (None, "<i>Look</i>")
    quotes = report["evidence"]["messages"]
    assert (report["evidence"]["name"], len(quotes)) == ("Ben", QUOTES)
    assert [each["text"] for each in quotes if each["reported"]] == ["Rude 3"]

    assert server.command("erase-name", "--game", game.id, "--seat", "1").returncode == 0
    assert moderator.find(game.id)["reports"][0]["evidence"] == {"name": None, "messages": []}


def test_a_message_can_be_reported_after_its_author_has_left(server, moderator, ada):
    game = server.api.create([{"name": "Ada"}, {"name": "Ben"}, {}])
    rude = say(game, 1, "Rude")
    game.tokens[1] = game.post("/leave", 1).json()["invitation"]
    game.join(1)
    say(game, 1, "Kind")
    game.post("/reports", ada.token, {"about": "message", "message": rude["id"]}).raise_for_status()
    (report,) = moderator.find(game.id)["reports"]
    assert (report["reporter"]["name"], report["evidence"]["name"]) == (ada.name, None)
    moderator.does("erase", report["subject"]["sitter"])
    assert (heard(game), game.view()["players"][1]["name"]) == ([(1, "Kind")], "Cy")


def test_an_account_sends_only_so_many_reports(ada, troll):
    sent = [
        troll.post(f"/v1/players/{ada.name}/reports", json={"about": "player"})
        for _ in range(REPORTS_A_DAY + 1)
    ]
    assert {each.status_code for each in sent[:-1]} == {200}
    assert problem(sent[-1]) == (429, "too_many_reports")


def test_an_account_downloads_its_own_part_and_erasure_takes_all_of_it(
    server, moderator, ada, troll
):
    game = server.api.create()
    rude = say(game, 1, "Boo as a guest")
    game.post("/reports", 0, {"about": "message", "message": rude["id"]}).raise_for_status()
    troll.post(f"{game.path}/claim", json={"token": game.tokens[1]}).raise_for_status()
    say(game, troll.token, "Boo again")
    report = {"about": "player", "comment": "In confidence"}
    ada.post(f"/v1/players/{troll.name}/reports", json=report).raise_for_status()
    ada.put(f"/v1/me/blocks/{troll.name}").raise_for_status()
    download = troll.get("/v1/me/data").raise_for_status().text
    assert "Boo again" in download
    assert ada.get("/v1/me/data").json()["tables"]["blocks"][0]["name"] == troll.name
    assert ada.id not in download and "In confidence" not in download

    troll.request("DELETE", "/v1/me", json={"password": troll.password}).raise_for_status()
    assert (heard(game), blocked_by(ada)) == ([], [])
    assert moderator.find(game.id)["reports"][0]["evidence"] == {"name": None, "messages": []}
    assert "In confidence" not in str(moderator.get("reports"))
