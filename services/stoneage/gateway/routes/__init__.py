"""The HTTP routes, a module for each subject, and the WebSocket."""
