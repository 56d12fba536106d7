"""A real Redis for those who bring none: found or installed, and run on a private socket."""
