"""Following games as they happen: a room for each game, and a subscriber for each socket."""
