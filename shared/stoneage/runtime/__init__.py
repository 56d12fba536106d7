"""What every service has in common: settings, logs, metrics, and the loop it runs in."""
