"""One process: what its services share, starting and stopping them, and its heartbeat."""
