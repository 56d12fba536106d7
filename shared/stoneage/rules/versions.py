"""The versions of the rules. A game records its own, and keeps it for ever.

A change that would give a recorded game other events is a new version. The rule in question then
asks `state.rules`, and stays as it was for every earlier number.
"""

RULES_VERSION = 1
