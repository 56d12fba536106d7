"""What a rule service declares is what happens: each test changes one line of its `app.py`."""

import pytest

from stoneage.store.keys import keys_of
from tests.support.api import SEED
from tests.support.edited_source import edited
from tests.support.waiting import until

FEEDING = "services/stoneage/feeding/app.py"
BOTS = [{"bot": "greedy"}] * 2


@pytest.mark.slow
def test_without_its_subscription_a_service_gets_no_game(start_server, tmp_path, monkeypatch):
    line = "SERVICE.on_event(events.ResolutionEnded, feeding.next_events)\n"
    monkeypatch.setenv("PYTHONPATH", edited(tmp_path, (FEEDING, line, "")))
    server = start_server()
    game = server.api.create(BOTS, seed=SEED)
    game.view_when(lambda view: view["phase"] == "feeding")
    inbox = keys_of(0).inbox("feeding")
    with server.redis() as redis:
        assert not redis.exists(inbox) or redis.xinfo_stream(inbox)["entries-added"] == 0
        # Nor does it act on a reminder, such as the table sends after some seconds.
        redis.xadd(inbox, {"game": game.id})
        until(lambda: redis.xlen(inbox) == 0)
    assert game.events()[-1]["type"] == "ResolutionEnded"


@pytest.mark.slow
def test_an_event_that_a_service_does_not_declare_is_refused(start_server, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", edited(tmp_path, (FEEDING, "events.TribeFed,", "")))
    server = start_server()
    game = server.api.create(BOTS, seed=SEED)
    server.wait_for_line("UndeclaredEventError: feeding does not declare TribeFed")
    assert game.events()[-1]["type"] == "ResolutionEnded"
