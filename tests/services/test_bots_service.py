"""A bot that fails holds up no game."""

import psutil

from tests.support.waiting import until


def test_when_a_bot_dies_thinking_a_legal_move_is_played_and_the_fault_is_logged(start_server):
    server = start_server()
    game = server.api.create([{"bot": "strong"}, {"bot": "random"}])

    def worker():
        children = psutil.Process(server.process.pid).children()
        return next((each for each in children if "spawn_main" in " ".join(each.cmdline())), None)

    until(worker).kill()
    until(lambda: "a bot failed" in server.output)
    seq = game.view()["seq"]
    assert game.view_when(lambda view: view["seq"] > seq + 10)["status"] == "playing"
