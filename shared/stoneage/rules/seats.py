"""How many may sit at a table."""

MIN_PLAYERS = 2
MAX_PLAYERS = 4
