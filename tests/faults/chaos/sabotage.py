"""Broken write paths, to show that the check can fail.

The product has no switch for them: a changed library is loaded under the real one's name.
"""

from stoneage.store.redis import functions

_APPEND = "register('append', function(keys, args)\n"

# Now and then it answers and acknowledges a batch of moves, and writes nothing.
_FORGET = """
  calls = calls + (args[2] == 'placement' and 1 or 0)
  local real = redis
  local forget = args[2] == 'placement' and calls % 10 == 0 and calls <= 50
  local redis = { call = function(command, ...)
    if forget and (command == 'XADD' or command == 'HSET' or command == 'ZADD') then return 0 end
    return real.call(command, ...)
  end }
"""

SABOTAGE = {
    "forget": (_APPEND, f"local calls = 0\n{_APPEND}{_FORGET}"),
    "ignore-head": ("local fits = ", "local fits = true or "),
}


def sabotage(node, name):
    sound, broken = SABOTAGE[name]
    assert functions.SOURCE.count(sound) == 1, f"the library no longer has {sound!r} once"
    node.ask("FUNCTION", "LOAD", "REPLACE", functions.SOURCE.replace(sound, broken))
