"""The Redis that is used when no URL is given: found or installed, and run on a private socket."""
