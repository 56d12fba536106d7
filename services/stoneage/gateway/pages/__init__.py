"""The browser client, packed so that a slow link loads it in few requests."""
