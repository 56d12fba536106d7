"""Accounts: their names and passwords, and the changes that reach both Redis and the database."""
