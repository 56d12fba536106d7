"""The work behind `status`, `backup` and `restore`."""
