"""What the commands share: errors, settings, reaching Redis and hosting services."""
