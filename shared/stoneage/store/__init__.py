"""The only layer that speaks to Redis."""
