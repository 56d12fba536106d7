"""Each service's inbox, and the messages that go into it."""
