"""Checking and calling the addresses that users give us."""
