"""What people are yet to be told, and who is looking at a table and so need not be."""
