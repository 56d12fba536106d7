"""Auditing a game from its commits alone: reading an export, checking it, and telling it."""
