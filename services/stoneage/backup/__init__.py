"""Saving a whole server to one file, and restoring it. The CLI runs this; it is no service."""
