"""Only the store sends commands to Redis. import-linter guards the imports, and this the calls."""

import ast

import pytest

from tests.support.paths import ROOT

STORE = ROOT / "shared" / "stoneage" / "store"


def raw_calls(source):
    """The lines that use the client's `call` or `pipeline`, whatever the client is named there."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and node.attr in ("call", "pipeline")
    ]


def test_no_module_outside_the_store_sends_a_command():
    files = [path for top in ("shared", "services") for path in (ROOT / top).rglob("*.py")]
    senders = {path for path in files if raw_calls(path.read_text(encoding="utf-8"))}
    assert {path for path in senders if not path.is_relative_to(STORE)} == set()
    assert STORE / "events" / "append.py" in senders


@pytest.mark.parametrize(
    "line", ["context.redis.call(0, 'PING')", "client.pipeline(0, [])", "send = redis.call"]
)
def test_a_command_is_found_however_it_is_sent(line):
    assert raw_calls(line) == [1]
