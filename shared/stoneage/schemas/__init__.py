"""What the API sends, as models: for its documents, for the client, and for tests."""
