"""Positions with their right outcome, played on the rules alone."""
