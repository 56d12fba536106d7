"""What belongs to the whole server: its running copies, partitions and keys."""
