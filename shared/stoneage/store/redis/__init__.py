"""The connection to Redis: one node, Sentinel or Cluster. It knows nothing of games."""
