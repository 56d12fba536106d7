"""Broken write paths, to show that the check can fail.

The product has no switch for them: a changed library is loaded under the real one's name.
"""

from stoneage.store.redis import functions

_APPEND = "register('append', function(call)\n"

# Now and then it answers and acknowledges a batch of moves, and writes nothing.
_FORGET = """
  calls = calls + (call.service == 'placement' and 1 or 0)
  if call.service == 'placement' and calls % 10 == 0 and calls <= 50 then
    for _, write in ipairs(call.writes) do
      write.commit, write.due_ms, write.notify = nil, nil, {}
    end
  end
"""

SABOTAGE = {
    "forget": (_APPEND, f"local calls = 0\n{_APPEND}{_FORGET}"),
    "ignore-head": ("local fits = ", "local fits = true or "),
}


def sabotage(node, name):
    sound, broken = SABOTAGE[name]
    assert functions.SOURCE.count(sound) == 1, f"the library no longer has {sound!r} once"
    node.ask("FUNCTION", "LOAD", "REPLACE", functions.SOURCE.replace(sound, broken))
