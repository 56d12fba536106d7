"""How the embedded Redis fails."""


class EmbeddedError(Exception):
    """The embedded Redis cannot run. The message is one line for the user."""
