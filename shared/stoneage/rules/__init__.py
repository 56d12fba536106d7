"""The game itself: no I/O, no clock and no randomness of its own."""
