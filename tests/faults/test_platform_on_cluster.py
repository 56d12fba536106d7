"""All that a platform uses, on a Redis Cluster whose partitions lie on several nodes."""

import pytest

from tests.faults.rig.engines import Cluster
from tests.faults.rig.processes import Spawner
from tests.support.platforms import SEATS, Platform
from tests.support.processes import Server
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def test_keys_lists_and_webhooks_work_on_a_cluster(tmp_path, new_receiver):
    with Spawner(tmp_path) as spawner:
        settings = {"redis_url": Cluster(spawner).url, "webhooks_allow_private": "true"}
        server = Server(tmp_path, env=settings)
        assert server.command("partitions", "3").returncode == 0
        try:
            platform, receiver = Platform.of(server.start()), new_receiver(status=500)
            hook = platform.hook(receiver.url, events=["game.started"])
            requests = [{"Idempotency-Key": str(number % 12)} for number in range(24)]
            answers = [
                platform.post("/v1/games", json={"seats": SEATS}, headers=h) for h in requests
            ]
            games = {answer.json()["id"] for answer in answers}
            assert len(games) == 12
            until(lambda: len(platform.failures(hook)) == 12, "a failure for each game")
            receiver.status = 204
            platform.post(f"/v1/webhooks/{hook['id']}/resend").raise_for_status()
            assert {each["data"]["game"] for each in receiver.wait_for("game.started", 12)} == games
            assert {each["id"] for each in platform.get("/v1/games").json()["games"]} == games
            assert platform.delete(f"/v1/webhooks/{hook['id']}").status_code == 204
        finally:
            server.stop()
