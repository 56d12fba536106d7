"""An outage gives players their time again."""

import pytest

from stoneage.pairing.uptime import Uptime
from stoneage.store.deployment.registry import Copy, Membership


def watched(uptime, seconds, services=("gateway", "table")):
    for second in seconds:
        now = second * 1000
        uptime.observe(Membership(1, tuple(Copy(name, "a", now) for name in services)), now)
    return uptime


@pytest.mark.parametrize("during", [None, ["gateway"], ["table"]])
def test_a_limit_counts_from_the_end_of_the_last_outage(during):
    uptime = watched(Uptime(), range(100, 200))
    assert uptime.has_allowed_for(20_000, 199_000)
    if during:
        watched(uptime, range(200, 210), during)
    assert not uptime.has_allowed_for(20_000, 209_000)
    assert not watched(uptime, range(210, 229)).has_allowed_for(20_000, 228_000)
    assert watched(uptime, range(229, 231)).has_allowed_for(20_000, 230_000)


def test_a_long_limit_is_not_given_again_whole():
    assert watched(Uptime(), range(100, 131)).has_allowed_for(86_400_000, 130_000)
