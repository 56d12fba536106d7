"""Reading users' files as people keep them."""
