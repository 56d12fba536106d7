"""The checks that a service makes before it starts, and `status` and `doctor` on demand."""
