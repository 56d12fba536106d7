"""What the projection writes and queries read: views and lists of games."""
