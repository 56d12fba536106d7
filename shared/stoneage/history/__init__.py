"""A game as a hash chain of commits. It does no I/O: times and seeds are passed in."""
