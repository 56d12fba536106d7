"""The chat with no database, and while the database is away."""

import pytest

from tests.support.account_games import game_between
from tests.support.api import problem
from tests.support.chat import heard, say
from tests.support.moderation import Moderator
from tests.support.people import sign_up
from tests.support.postgres import Postgres

pytestmark = pytest.mark.slow


def test_with_no_database_there_is_a_chat_and_nobody_to_report_to(fleet):
    game = fleet.start("gateway", "table", "projection").api.create()
    say(game, 0, "Hello")
    assert heard(game) == [(0, "Hello")]
    assert problem(game.post("/reports", 1, {"about": "name", "seat": 0})) == (404, "no_accounts")
    assert problem(fleet.api.get("/v1/moderation/reports")) == (404, "no_accounts")


def test_mutes_and_blocks_hold_while_the_database_is_away(start_server):
    with Postgres() as postgres:
        server = start_server(env={"database_url": postgres.new_database()})
        moderator, (ada, bore, troll) = Moderator(server), [sign_up(server) for _ in range(3)]
        game = game_between(ada, bore, troll)
        ada.put(f"/v1/me/blocks/{bore.name}").raise_for_status()
        assert problem(ada.put("/v1/me/blocks/no%00body")) == (404, "no_such_player")
        game.post("/reports", 0, {"about": "player", "seat": 2}).raise_for_status()
        moderator.does("mute", moderator.get("reports")["reports"][0]["subject"]["account"])
        postgres.stop()
        say(game, 1, "As I was saying")
        assert (heard(game, 0), heard(game, 2)) == ([], [(1, "As I was saying")])
        assert problem(game.post("/chat", 2, {"text": "Boo"})) == (403, "muted")
        assert problem(moderator.tries("unmute", troll.id)) == (503, "unavailable")
