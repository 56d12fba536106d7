"""The versions of the rules. A game records its own, and keeps it for ever.

A change that would give a recorded game other events is a new version. The rule in question then
asks `state.rules`, and stays as it was for every earlier number.
"""

# Version 2 changed nothing on the board. It changed what follows when a player is away or leaves.
RULES_VERSION = 2
