"""What a client may send, how it is parsed, and the errors that it gets back."""
