"""What a service says at start about a Redis that could lose games."""

import pytest

from tests.faults.rig.engines import Node
from tests.faults.rig.processes import Services


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({}, []),
        ({"maxmemory_policy": "allkeys-lru"}, ["set maxmemory-policy noeviction"]),
        ({"appendonly": "no"}, ["set appendonly yes"]),
        ({"appendfsync": "everysec"}, ["set appendfsync always"]),
        ({"no_appendfsync_on_rewrite": "yes"}, ["set no-appendfsync-on-rewrite no"]),
        ({"rename_command": 'CONFIG ""'}, ["make sure of appendfsync always"]),
        (
            {"appendonly": "no", "maxmemory_policy": "volatile-ttl"},
            ["set appendonly yes", "set maxmemory-policy noeviction"],
        ),
    ],
)
def test_a_service_says_what_to_set(spawner, options, advice):
    services = Services(spawner, Node(spawner, **options).url)
    services.add(["feeding"])
    assert sorted(warning.partition(": ")[2] for warning in services.warnings()) == advice
