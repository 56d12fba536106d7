"""Pairing, chat and moderation on a Redis Cluster, and what a backup keeps of them."""

import pytest

from tests.faults.rig.engines import Cluster
from tests.faults.rig.processes import Spawner
from tests.support.account_games import join
from tests.support.api import RemoteGame, problem
from tests.support.chat import heard, say
from tests.support.moderation import Moderator
from tests.support.people import sign_up
from tests.support.processes import Server
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def paired(server, *people):
    """Their game, and the token of each one's seat."""
    for person in people:
        seek = person.post("/v1/seeks", json={"players": 2, "pace": "slow"}).json()["id"]
    found = until(lambda: people[-1].get(f"/v1/seeks/{seek}").json()["game"], "a table")
    game = RemoteGame(server.api, {"id": found, "seats": [{}, {}]})
    return game, [join(person, game).raise_for_status().json()["token"] for person in people]


def talk(game, token):
    return game.post("/chat", token, {"text": "Boo"})


def test_strangers_meet_on_a_cluster_and_a_restore_keeps_chat_blocks_mutes_and_bans(tmp_path):
    with Spawner(tmp_path) as spawner:
        server = Server(tmp_path, env={"redis_url": Cluster(spawner).url})
        server.command("partitions", "3").check_returncode()
        try:
            moderator = Moderator(server.start())
            ada, ben = sign_up(server), sign_up(server)
            game, (hers, his) = paired(server, ada, ben)
            rude = [say(game, hers, "Hello"), say(game, his, "Go away")][1]
            game.post("/reports", hers, {"about": "message", "message": rude["id"]})
            assert moderator.get("reports")["open"] == 1
            ada.put(f"/v1/me/blocks/{ben.name}").raise_for_status()
            moderator.does("mute", ada.id)
            moderator.does("ban", ben.id)
            said = heard(game)
            server.command("backup", tmp_path / "backup").check_returncode()
        finally:
            server.stop()

    (tmp_path / "other").mkdir()
    other = Server(tmp_path / "other")
    other.command("restore", tmp_path / "backup").check_returncode()
    try:
        game = RemoteGame(other.start().api, game.created)
        assert [text for _, text in said] == ["Hello", "Go away"]
        assert heard(game) == said
        assert heard(game, hers) == said[:1]
        assert problem(talk(game, hers)) == (403, "muted")
        assert problem(talk(game, his)) == (401, "bad_token")
    finally:
        other.stop()
