"""The event store: each game's log, the atomic append, and a cache of folded games."""
