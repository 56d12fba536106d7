"""Seeks, and the tables that they have been paired for."""
