"""What a viewer is shown: built from a list of what may be seen, and as pure as the rules."""
