"""What the services that write commits share: the append loop, routing and scheduling."""
