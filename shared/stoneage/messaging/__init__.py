"""Consuming Redis streams with FastStream, and request-reply between services."""
