"""Checks on addresses that users give us."""
