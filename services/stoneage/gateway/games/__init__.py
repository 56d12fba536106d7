"""Reading games and sending moves, whichever route asks."""
