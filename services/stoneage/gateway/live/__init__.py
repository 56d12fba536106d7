"""Games as they happen: subscriptions, rooms and sockets."""
