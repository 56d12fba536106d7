"""Entries that come again, in the orders that a chaos run meets only by luck."""

import pytest

from stoneage.store.keys import keys_of
from tests.faults.rig.engines import HOST, Node
from tests.faults.rig.processes import Services
from tests.support.api import Api
from tests.support.waiting import until


@pytest.mark.parametrize("when", ["behind a new one", "after the view was lost"])
def test_an_old_entry_does_not_hold_the_view_back(spawner, when):
    """No later commit would mend it: a person is to move, and cannot see that."""
    node, keys = Node(spawner), keys_of(0)
    services = Services(spawner, node.url)
    services.add(["gateway", "table", "placement", "projection"])
    game = Api(f"http://{HOST}:{services.gateways()[0]}").create()
    for _ in range(2):
        game.move(*game.turn()).raise_for_status()
    head, view = game.settled()["seq"], keys.view(game.id)
    (_, newest), (_, older) = node.client.xrevrange(keys.feed, count=2)

    batch = node.client.pipeline()
    if when == "behind a new one":
        batch.hset(view, "seq", head - 1).xadd(keys.feed, newest)
    else:
        batch.delete(view)
    batch.xadd(keys.feed, older).execute()
    until(lambda: node.client.hget(view, "seq") == b"%d" % head, "the view to show the head")
