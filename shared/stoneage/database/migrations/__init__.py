"""Alembic's scripts. One that has been released never changes."""
