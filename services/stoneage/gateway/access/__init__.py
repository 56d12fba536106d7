"""Who may do what, and how often: tokens, rate limits and idempotency keys."""
