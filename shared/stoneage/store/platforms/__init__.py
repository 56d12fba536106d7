"""What platforms keep on the server: API keys, webhooks and undelivered events."""
