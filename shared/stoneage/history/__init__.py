"""A game as a chain of commits. As pure as the rules: times and seeds are passed in."""
