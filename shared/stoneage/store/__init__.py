"""Everything that is kept: Redis, its Functions, and the archive."""
