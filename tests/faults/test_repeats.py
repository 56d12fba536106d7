"""Entries that come again, in the orders that a chaos run meets only by luck."""

from stoneage.store.keys import keys_of
from tests.faults.rig.engines import HOST, Node
from tests.faults.rig.processes import Services
from tests.support.api import Api
from tests.support.waiting import until


def test_an_old_entry_behind_a_new_one_does_not_hold_the_view_back(spawner):
    node, keys = Node(spawner), keys_of(0)
    services = Services(spawner, node.url)
    services.add(["gateway", "table", "placement", "projection"])
    game = Api(f"http://{HOST}:{services.gateways()[0]}").create()
    for _ in range(2):
        game.move(*game.turn()).raise_for_status()
    head = game.settled()["seq"]

    # As if the head had yet to be projected, and the commit before it came again in its batch.
    batch = node.client.pipeline().delete(keys.view(game.id))
    for _, fields in node.client.xrevrange(keys.feed, count=2):
        batch.xadd(keys.feed, fields)
    batch.execute()
    assert int(until(lambda: node.client.hget(keys.view(game.id), "seq"))) == head
