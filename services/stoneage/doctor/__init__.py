"""The checks of `stoneage doctor`: beside Redis, and from where a player stands."""
